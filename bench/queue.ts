import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { freeAddress, spawnRedis } from "../test/support/redis.ts";
import { type Benchmark, baitmeter, quantile, shown, timed } from "./harness.ts";
import { headlineFiles } from "./headline-files.ts";

const ROWS = 10_000;
const ROUNDS = 7;

/** `accurate` at one thread: on its own, and through a queue with one worker and with two. It needs redis-server. */
export const run: Benchmark = async (options) => {
  const input = await (await headlineFiles(options))(ROWS, "txt");
  const model = ["--model", "accurate", "--threads", "1"];
  const children: ChildProcess[] = [];

  /** Starts a Redis with so many workers, and returns the options that send to it. */
  async function queueWith(workers: number): Promise<string[]> {
    const url = await freeAddress();
    children.push(spawnRedis(url, options.scratch));
    const queue = ["--queue", url];
    for (let count = 0; count < workers; count++) {
      const [program, ...words] = baitmeter("worker", ...queue, ...model);
      const worker = spawn(program, words);
      children.push(worker);
      await once(worker.stderr, "data");
    }
    return queue;
  }

  try {
    const ways = [[], await queueWith(1), await queueWith(2)];
    // They take turns, so that a change in load meets them all.
    const rounds = Array.from({ length: ROUNDS }, () =>
      ways.map((words) => timed(options, baitmeter("score", input, ...model, ...words))),
    );
    const medians = ways.map((_, at) =>
      quantile(
        rounds.map((round) => round[at].seconds),
        0.5,
      ),
    );
    const rows = medians.map((seconds, at) => [
      ["no queue", "one worker", "two workers"][at],
      shown(seconds),
      `${(seconds / medians[0]).toFixed(2)}×`,
      rounds.every((round) => round[at].stdout === rounds[0][0].stdout) ? "yes" : "NO",
    ]);
    return [
      {
        title: `The queue, on ${shown(ROWS)} headlines`,
        columns: ["", "seconds", "against the first", "same output"],
        rows,
      },
    ];
  } finally {
    for (const child of children) child.kill("SIGKILL");
  }
};
