import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { Argument, Command } from "commander";
import { formatTables } from "../src/training/paper-table.ts";
import type { Benchmark, BenchOptions } from "./harness.ts";

const BENCHMARKS: Record<string, () => Promise<{ run: Benchmark }>> = {
  accurate: () => import("./accurate.ts"),
  extension: () => import("./extension.ts"),
  fast: () => import("./fast.ts"),
  hybrid: () => import("./hybrid.ts"),
  linear: () => import("./linear.ts"),
  inputs: () => import("./inputs.ts"),
  queue: () => import("./queue.ts"),
  service: () => import("./service.ts"),
  conformance: () => import("./conformance.ts"),
  overload: () => import("./overload.ts"),
};

await new Command("npm run bench --")
  .addArgument(new Argument("<name...>").choices(Object.keys(BENCHMARKS)))
  .requiredOption("--data <folder>", "the data folder")
  .option("--peers <folder>", "the peers' scripts; without it, only Baitmeter is timed")
  .option("--python <program>", "the Python that runs the peers", "python3")
  .action(async (names: string[], options: Omit<BenchOptions, "scratch">) => {
    const scratch = mkdtempSync(join(tmpdir(), "baitmeter-bench-"));
    console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}\n`);
    try {
      for (const name of names)
        console.log(formatTables(await (await BENCHMARKS[name]()).run({ ...options, scratch })));
    } finally {
      rmSync(scratch, { recursive: true });
    }
  })
  .parseAsync();
