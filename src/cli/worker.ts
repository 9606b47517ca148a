import { Command } from "commander";
import { DEFAULT_MODEL } from "../models/bundled.ts";
import { readModel } from "../models/read-model.ts";
import { withThreads } from "./model-options.ts";

interface Flags {
  queue: string;
  model?: string[];
  threads: number;
}

async function work({ queue, model = [DEFAULT_MODEL], threads }: Flags): Promise<void> {
  const stop = new AbortController();
  // A second signal finds no handler, and ends the process at once.
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stop.abort());
  const models = await Promise.all(model.map((name) => readModel(name)));
  const { workOn } = await import("../batch/queue/queue-worker.ts");
  await workOn(queue, { models, threads, signal: stop.signal, onNote: console.error });
  // While Redis is away, BullMQ goes on trying to reach it.
  process.exit();
}

export function command(): Command {
  const collect = (name: string, names: string[] = []) => [...names, name];
  return withThreads(new Command("worker"))
    .description("score for `score --queue`, until stopped")
    .requiredOption("--queue <url>", "Redis's address, such as redis://localhost:6379")
    .option(
      "-m, --model <name|file>",
      "a model to have ready (repeat it for several); bundled ones load as needed",
      collect,
    )
    .action(work);
}
