import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readExamples } from "../src/formats/examples.ts";
import { addPoint, type Benchmark, baitmeter, compared, measured, runPeer, timed } from "./harness.ts";

export const run: Benchmark = async (options) => {
  const [test, train] = ["webis17/test", "webis17/train"].map((name) => join(options.data, name));
  const posts = [test, train].map(async (corpus, at) => {
    const lines = (await readExamples([corpus], {})).map(({ post }) => JSON.stringify({ text: post.text }));
    const file = join(options.scratch, `posts-${at}.jsonl`);
    writeFileSync(file, lines.join("\n"));
    return { file, count: lines.length };
  });
  const files = await Promise.all(posts);
  const corpora = [train, join(options.data, "webis16")];
  const model = join(options.scratch, "encoder.safetensors");
  const training = timed(options, baitmeter("train", "encoder", ...corpora, "-o", model));
  const peer = runPeer(options, "fine_tuned_encoder.py", [test, ...corpora]);
  const [small, large] = files.map(({ file, count }) => {
    const cost = timed(options, baitmeter("score", file, "--model", "accurate"), false);
    return { ...cost, rate: count / cost.seconds };
  });
  const peerRate = peer?.figures.posts_per_s;
  addPoint(
    options,
    "accurate",
    large.rate,
    peer && { name: "MiniLM in PyTorch", mse: peer.figures.mse, rate: peer.figures.posts_per_s },
  );
  return [
    {
      title: "accurate",
      columns: ["", "MiniLM-L6 in PyTorch", "Baitmeter", "better by"],
      rows: [
        compared("MSE on webis17/test", peer?.figures.mse, measured(options, "accurate").mse, "less"),
        compared("posts a second, webis17/test", peerRate, small.rate, "more"),
        compared("posts a second, webis17/train", peerRate, large.rate, "more"),
        compared("`train encoder` with no teacher, MSE", peer?.figures.mse, measured(options, model).mse, "less"),
        compared("its seconds", peer?.figures.train_s, training.seconds, "less"),
        compared("its peak MB", peer?.megabytes, training.megabytes, "less"),
      ],
      note:
        `Baitmeter's rates are of the whole \`score\` command, on ${files.map(({ count }) => count).join(" and ")} posts. ` +
        "The peer's is of its scoring loop alone, on webis17/test.",
    },
  ];
};
