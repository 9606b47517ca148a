import type { Command } from "commander";
import { readExamples } from "../formats/examples.ts";
import { reproduceHybrid } from "../training/hybrid/reproduce-hybrid.ts";
import { formatTables } from "../training/paper-table.ts";
import { type HybridFlags, hybridChoices, withHybridOptions } from "./hybrid-options.ts";
import { terminalProgress } from "./progress.ts";
import { type DataOptions, dataCommand, readTrainingData } from "./train-command.ts";

export function command(): Command {
  return withHybridOptions(
    dataCommand("hybrid", "Table 1 of Kumar et al. (2018), and ablations of their network"),
    "class",
  )
    .requiredOption("--test <data>", "labelled posts to measure each network on")
    .action(async (paths: string[], flags: DataOptions & HybridFlags & { test: string }) => {
      const reading = { ...flags, pictures: true };
      const train = { name: paths.join(", "), examples: await readTrainingData(paths, reading) };
      const test = { name: flags.test, examples: await readExamples([flags.test], reading) };
      const options = { seed: flags.seed, threads: flags.threads, progress: terminalProgress() };
      process.stdout.write(formatTables(await reproduceHybrid(train, test, hybridChoices(flags), options)));
    });
}
