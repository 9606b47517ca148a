import type { Command } from "commander";
import { readExamples } from "../formats/examples.ts";
import { checkExamples, textOf } from "../training/finish-model.ts";
import { reproduceLinear } from "../training/linear/reproduce-linear.ts";
import { formatTables } from "../training/paper-table.ts";
import { type LinearFlags, readExternal, withLinearOptions } from "./linear-options.ts";
import { terminalProgress } from "./progress.ts";
import { type DataOptions, dataCommand } from "./train-command.ts";

export function command(): Command {
  return withLinearOptions(dataCommand("linear", "Tables 1 to 5 and the test MSE of Grigorev (2017)"))
    .requiredOption("--test <data>", "labelled posts to measure the final stack on")
    .action(async (paths: string[], flags: DataOptions & LinearFlags & { test: string }) => {
      const read = async (name: string) => ({ name, examples: await readExamples([name], flags) });
      const train = await Promise.all(paths.map(read));
      checkExamples(train.flatMap((part) => part.examples).filter(textOf));
      const data = { train, test: await read(flags.test), external: await readExternal(flags) };
      process.stdout.write(formatTables(await reproduceLinear(data, { ...flags, progress: terminalProgress() })));
    });
}
