import type { Command } from "commander";
import { type DataOptions, readTrainingData } from "./train-command.ts";

export interface LinearFlags {
  search?: boolean;
  external?: string;
}

export function withLinearOptions(command: Command): Command {
  return command
    .option("--search", "pick each C by 5-fold cross-validation, instead of taking the paper's")
    .option("--external <file>", "headlines labelled by class, for the paper's further classifier");
}

export async function readExternal(options: LinearFlags & DataOptions) {
  const name = options.external;
  return name === undefined ? undefined : { name, examples: await readTrainingData([name], options) };
}
