import { join } from "node:path";
import {
  addPoint,
  type Benchmark,
  baitmeter,
  compared,
  measured,
  medianTimes,
  runPeer,
  shown,
  timed,
} from "./harness.ts";

export const run: Benchmark = async (options) => {
  const [test, ...train] = ["webis17/test", "webis17/train", "webis16"].map((name) => join(options.data, name));
  const model = join(options.scratch, "linear.safetensors");
  const peer = runPeer(options, "linear_ensemble.py", [test, ...train]);
  const training = timed(options, baitmeter("train", "linear", ...train, "-o", model));
  const { mse, posts } = measured(options, model);
  const check = baitmeter("check", "--model", model, "You won't believe what happened next");
  const [checking, nothing] = medianTimes([check, [process.execPath, "-e", ""]]);
  const [small] = medianTimes([baitmeter("score", test, "--model", model)], 5);
  const large = timed(options, baitmeter("score", train[0], "--model", model));
  const rate = large.stdout.trimEnd().split("\n").length / large.seconds;
  const peerRate = peer?.figures.posts_per_s;
  addPoint(
    options,
    "linear",
    rate,
    peer && { name: "scikit-learn", mse: peer.figures.mse, rate: peer.figures.posts_per_s },
  );
  return [
    {
      title: "linear",
      columns: ["", "scikit-learn", "Baitmeter", "better by"],
      rows: [
        compared("MSE on webis17/test", peer?.figures.mse, mse, "less"),
        compared("training, seconds", peer?.figures.train_s, training.seconds, "less"),
        compared("training, peak MB", peer?.megabytes, training.megabytes, "less"),
        compared("posts with articles a second, webis17/test", peerRate, (1000 * posts) / small, "more"),
        compared("posts with articles a second, webis17/train", peerRate, rate, "more"),
      ],
      note:
        "Baitmeter's times are of the whole command; the peer's leave out starting Python, and its rate is from webis17/test. " +
        `\`check\` took ${shown(checking)} ms: ${shown(checking / nothing)} times \`node -e ""\`.`,
    },
  ];
};
