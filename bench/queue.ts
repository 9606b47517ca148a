import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { type Benchmark, baitmeter, shown, timed } from "./harness.ts";
import { headlineFiles } from "./headline-files.ts";

const ROWS = 10_000;

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** `accurate` at one thread: on its own, and through a queue with one worker and with two. It needs redis-server. */
export const run: Benchmark = async (options) => {
  const input = await (await headlineFiles(options))(ROWS, "txt");
  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;
  const model = ["--model", "accurate", "--threads", "1"];
  const score = (...words: string[]) => timed(options, baitmeter("score", input, ...model, ...words));
  const children: ChildProcess[] = [
    spawn("redis-server", ["--bind", "127.0.0.1", "--port", `${port}`, "--save", ""], { stdio: "ignore" }),
  ];
  try {
    const runs = [score()];
    while (runs.length < 3) {
      const [program, ...words] = baitmeter("worker", "--queue", url, ...model);
      const worker = spawn(program, words);
      children.push(worker);
      await once(worker.stderr, "data");
      runs.push(score("--queue", url));
    }
    const rows = runs.map(({ seconds, stdout }, at) => [
      ["no queue", "one worker", "two workers"][at],
      shown(seconds),
      `${(seconds / runs[0].seconds).toFixed(2)}×`,
      stdout === runs[0].stdout ? "yes" : "NO",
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
