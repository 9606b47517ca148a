import { type Command, Option } from "commander";
import { BaitmeterError } from "../error.ts";
import { readModel } from "../models/read-model.ts";
import type { Example } from "../post.ts";
import { DEFAULT_DRIFT } from "../training/fast/adapt.ts";
import { type FastOptions, trainFast } from "../training/fast/train-fast.ts";
import { withDistilOptions } from "./distil-options.ts";
import { countingNumber, positiveNumber } from "./numbers.ts";
import { runTraining, type TrainOptions, trainCommand } from "./train-command.ts";

/** Corrections may be few, and all of one class. */
function checkCorrections(examples: readonly Example[]): void {
  if (examples.length === 0) throw new BaitmeterError("The data has no labelled row with text: give at least one.");
}

async function train(data: string[], flags: TrainOptions & FastOptions): Promise<void> {
  const trainer: Parameters<typeof runTraining>[2] = (examples, options) =>
    trainFast(examples, { ...flags, ...options });
  if (flags.from === undefined) return runTraining(data, flags, trainer);
  const credit = [...(await readModel(flags.from)).credits, ...(flags.credit ?? [])];
  return runTraining(data, { ...flags, credit }, trainer, checkCorrections);
}

export function command(): Command {
  const from = new Option("--from <model>", "adapt this fast model to the data, which may be a few corrections");
  return withDistilOptions(
    trainCommand("fast", "a small model in plain JavaScript: any language from nothing, or --from fast"),
  )
    .addOption(from.conflicts(["base", "teacher"]))
    .option("--drift <size>", "with --from, how far scores may move on other posts", positiveNumber, DEFAULT_DRIFT)
    .option("--base <name|folder>", "learn a convolution on the embeddings of this Hugging Face BERT model")
    .option("--epochs <n>", "with --base, the passes over the data", countingNumber, 4)
    .action(train);
}
