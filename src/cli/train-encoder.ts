import type { Command } from "commander";
import { type EncoderOptions, trainEncoder } from "../training/encoder.ts";
import { readBase } from "../training/encoder-base.ts";
import { type DistilOptions, teacherLabels } from "../training/teacher-labels.ts";
import { withDistilOptions } from "./distil-options.ts";
import { belowOne, countingNumber, positiveNumber, wholeNumber } from "./numbers.ts";
import { runTraining, type TrainOptions, trainCommand } from "./train-command.ts";

export function command(): Command {
  return withDistilOptions(trainCommand("encoder", "fine-tune a pretrained transformer"))
    .option(
      "--base <name|folder>",
      "a BERT, RoBERTa or XLM-R from Hugging Face",
      "sentence-transformers/all-MiniLM-L6-v2",
    )
    .option("--epochs <n>", "passes over the data", countingNumber, 2)
    .option("--batch <n>", "posts in a step", countingNumber, 32)
    .option("--rate <number>", "the peak learning rate (default: one that suits the base)", positiveNumber)
    .option("--dropout <share>", "the share of activations dropped in training", belowOne, 0.1)
    .option("--adapters <rank>", "learn only low-rank changes, which is faster for a large base", countingNumber)
    .option("--freeze <layers>", "leave this many of the lowest layers as they are", wholeNumber, 0)
    .option("--floats", "compute and save in 32 bits instead of 8")
    .option("--cased", "make a teacher that reads letter case when it labels")
    .action((data: string[], options: TrainOptions & EncoderOptions & DistilOptions & { base: string }) =>
      runTraining(data, options, async (examples, training) => {
        const all = { ...options, ...training };
        // A wrong base must be found before hours of labelling, not after.
        const base = await readBase(options.base);
        return trainEncoder(base, examples, all, (await teacherLabels(examples, all)).lessons);
      }),
    );
}
