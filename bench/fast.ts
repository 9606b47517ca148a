import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { readExamples } from "../src/formats/examples.ts";
import { seeded, shuffle } from "../src/learn/random.ts";
import { judgedText } from "../src/models/clean-post.ts";
import {
  addPoint,
  type Benchmark,
  type BenchOptions,
  baitmeter,
  compared,
  measured,
  medianTimes,
  runPeer,
  shown,
  timed,
} from "./harness.ts";
import { realHeadlines } from "./headline-files.ts";

const COUNT = 1_000_000;

/** Text as fastText's command needs it, which is not charged for this. */
const spaced = (text: string) => (text.toLowerCase().match(/[\p{L}\p{N}_]+|\S/gu) ?? []).join(" ");

/** The real headlines, then the first half of one joined to the second half of another until there are enough. */
function distinct(real: readonly string[]): string[] {
  const random = seeded(1);
  const halves = real.map((text) => text.split(" ")).map((words) => [words.splice(0, words.length >> 1), words]);
  const pick = (half: number) => halves[Math.floor(random() * halves.length)][half];
  const all = new Set(real);
  while (all.size < COUNT) all.add([...pick(0), ...pick(1)].join(" "));
  return shuffle([...all], random);
}

/** Trains fastText as the peer's script does, and returns the words that score `input` with its own command. */
async function fastText(options: BenchOptions, input: string): Promise<string[]> {
  const program = join(dirname(options.python), "fasttext");
  const [train, model] = ["train.txt", "model"].map((name) => join(options.scratch, name));
  const examples = await readExamples(
    ["webis17/train", "webis16"].map((name) => join(options.data, name)),
    {},
  );
  const lines = examples.flatMap(({ post, label }) =>
    (label.judgements ?? []).map((judgement) => `__label__${Math.round(3 * judgement)} ${spaced(judgedText(post))}\n`),
  );
  writeFileSync(train, shuffle(lines, seeded(1)).join(""));
  const settings = "-dim 16 -epoch 3 -wordNgrams 2 -bucket 500000 -thread 2".split(" ");
  timed(options, [program, "supervised", "-input", train, "-output", model, ...settings]);
  return [program, "predict-prob", `${model}.bin`, input, "4"];
}

export const run: Benchmark = async (options) => {
  const headlines = distinct(await realHeadlines(options));
  const [raw, split] = ["raw.txt", "split.txt"].map((name) => join(options.scratch, name));
  writeFileSync(raw, `${headlines.join("\n")}\n`);
  if (options.peers) writeFileSync(split, `${headlines.map(spaced).join("\n")}\n`);
  const programs = [baitmeter("score", raw), baitmeter("score", raw, "--threads", "1")];
  if (options.peers) programs.push(await fastText(options, split));
  const [scored, alone, peer] = medianTimes(programs, 7).map((ms) => (1000 * COUNT) / ms);
  const [checking, nothing] = medianTimes([baitmeter("check", headlines[0]), [process.execPath, "-e", ""]]);
  const corpora = ["webis17/test", "webis17/train", "webis16"].map((name) => join(options.data, name));
  const peerError = runPeer(options, "fasttext_classifier.py", corpora)?.figures.mse;
  addPoint(options, "fast", scored, peer && peerError ? { name: "fastText", mse: peerError, rate: peer } : undefined);
  return [
    {
      title: "fast",
      columns: ["", "fastText", "Baitmeter", "better by"],
      rows: [
        compared("MSE on webis17/test", peerError, measured(options, "fast").mse, "less"),
        compared("headlines a second, whole command", peer, scored, "more"),
        compared("the same, Baitmeter on one thread", peer, alone, "more"),
      ],
      note:
        "A million distinct headlines, the median of seven runs in turn. fastText's command has one thread, and is given them split and in lower case. " +
        `\`check\` took ${shown(checking)} ms: ${shown(checking / nothing)} times \`node -e ""\`.`,
    },
  ];
};
