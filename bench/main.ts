import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { Argument, Command } from "commander";
import { formatTables } from "../src/training/paper-table.ts";
import type { Benchmark, BenchOptions } from "./harness.ts";
import { type Point, plot } from "./plot.ts";

const BENCHMARKS: Record<string, () => Promise<{ run: Benchmark }>> = {
  fast: () => import("./fast.ts"),
  accurate: () => import("./accurate.ts"),
  linear: () => import("./linear.ts"),
  hybrid: () => import("./hybrid.ts"),
  interfaces: () => import("./interfaces.ts"),
  inputs: () => import("./inputs.ts"),
  quality: () => import("./quality.ts"),
  service: () => import("./service.ts"),
  overload: () => import("./overload.ts"),
  conformance: () => import("./conformance.ts"),
  queue: () => import("./queue.ts"),
  extension: () => import("./extension.ts"),
};

await new Command("npm run bench --")
  .addArgument(new Argument("[name...]").choices(Object.keys(BENCHMARKS)).default(Object.keys(BENCHMARKS), "all"))
  .requiredOption("--data <folder>", "the data folder")
  .option("--peers <folder>", "the peers' scripts; without it, only Baitmeter is timed")
  .option("--python <program>", "the Python that runs the peers", "python3")
  .option("--plot <file>", "draw the models' accuracy against their speed, as SVG")
  .action(async (names: string[], options: Omit<BenchOptions, "scratch" | "points"> & { plot?: string }) => {
    const points: Point[] = [];
    const scratch = mkdtempSync(join(tmpdir(), "baitmeter-bench-"));
    console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}\n`);
    try {
      for (const name of names)
        console.log(formatTables(await (await BENCHMARKS[name]()).run({ ...options, scratch, points })));
      if (options.plot) writeFileSync(options.plot, plot(points));
    } finally {
      rmSync(scratch, { recursive: true });
    }
  })
  .parseAsync();
