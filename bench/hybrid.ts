import { availableParallelism } from "node:os";
import { join } from "node:path";
import { readExamples } from "../src/formats/examples.ts";
import { loadModel } from "../src/index.ts";
import { gaussian, seeded } from "../src/learn/random.ts";
import { wordIds, wordTable } from "../src/models/hybrid/word-table.ts";
import type { Example, Post } from "../src/post.ts";
import { textOf } from "../src/training/finish-model.ts";
import { fitHybrid } from "../src/training/hybrid/fit.ts";
import { prepareHybrid } from "../src/training/hybrid/inputs.ts";
import { DEFAULTS } from "../src/training/hybrid/train-hybrid.ts";
import { SILENT } from "../src/training/trainer.ts";
import { addPoint, type Benchmark, baitmeter, compared, measured, runPeer, timed } from "./harness.ts";

const PEER = { width: 300, units: 128 };
const EPOCHS = 3;

/** The seconds that an epoch takes with the peer's network: no title, and its sizes of word vector and BiLSTM. */
async function epochSeconds(examples: readonly Example[]): Promise<number> {
  const options = { seed: 1, threads: availableParallelism(), progress: SILENT };
  const { settings, vectors, rows, identity } = await prepareHybrid(
    examples,
    { ...DEFAULTS, without: ["title"] },
    options,
  );
  // The vectors' values do not change the time, so they are not learnt again at this width.
  const words = [...wordIds(vectors, "words").keys()];
  const random = seeded(1);
  const numbers = new Float32Array(words.length * PEER.width).map(() => gaussian(random) / 2);
  const plan = {
    ...{ stage: "epoch", identity, epochs: EPOCHS, batch: DEFAULTS.batch, rate: 1, dropout: 0.3, tuning: [] },
    settings: { ...settings, units: PEER.units },
    vectors: { ...vectors, ...wordTable("words", words, PEER.width, numbers) },
    fitting: rows.filter(({ tunes }) => !tunes).map(({ features, label }) => ({ features, target: label.mean })),
  };
  const started = performance.now();
  await fitHybrid(plan, options);
  return (performance.now() - started) / 1000 / EPOCHS;
}

/** Like the peer's rate, this is of a loaded model that has run before, on posts that are in memory. */
async function postsPerSecond(warmUp: Post[], posts: Post[], threads: number): Promise<number> {
  const model = await loadModel("hybrid", { threads, abstain: false });
  await model.scoreAll(warmUp);
  const started = performance.now();
  await model.scoreAll(posts);
  const seconds = (performance.now() - started) / 1000;
  await model.close();
  return posts.length / seconds;
}

export const run: Benchmark = async (options) => {
  const [test, ...train] = ["webis17/test", "webis17/train", "webis16"].map((name) => join(options.data, name));
  // Training must not find vectors that an earlier run cached.
  process.env.BAITMETER_CACHE = join(options.scratch, "hybrid-cache");
  const model = join(options.scratch, "hybrid.safetensors");
  const peer = runPeer(options, "hybrid_network.py", [test, ...train]);
  const training = timed(options, baitmeter("train", "hybrid", ...train, "-o", model));
  const { mse, f1, accuracy } = measured(options, model);
  const examples = (await readExamples(train)).filter(textOf);
  const [warmUp, posts] = [examples.slice(0, 2500), await readExamples([test])].map((part) =>
    part.map(({ post }) => post),
  );
  const rate = (threads: number) => postsPerSecond(warmUp, posts, threads);
  const figures = peer?.figures;
  const scored = await rate(availableParallelism());
  addPoint(
    options,
    "hybrid",
    scored,
    figures && { name: "BiLSTM in PyTorch", mse: figures.mse, rate: figures.posts_per_s },
  );
  return [
    {
      title: "hybrid",
      columns: ["", "PyTorch and gensim", "Baitmeter", "better by"],
      rows: [
        compared("MSE on webis17/test, trained on the same text", figures?.mse, mse, "less"),
        compared("F1", figures?.f1, f1, "more"),
        compared("accuracy", figures?.accuracy, accuracy, "more"),
        compared(
          "the whole training, seconds",
          peer && peer.seconds - posts.length / peer.figures.posts_per_s,
          training.seconds,
          "less",
        ),
        compared("the whole training, peak MB", peer?.megabytes, training.megabytes, "less"),
        compared("an epoch of the peer's network, seconds", figures?.epoch_s, await epochSeconds(examples), "less"),
        compared("posts with articles a second", figures?.posts_per_s, scored, "more"),
        compared("the same, Baitmeter on one thread", figures?.posts_per_s, await rate(1), "more"),
      ],
      note: "Training is the whole command with its defaults. Scoring is with the bundled model, which also reads the title.",
    },
  ];
};
