import { type Command, InvalidArgumentError, Option } from "commander";
import { readTexts } from "../formats/texts.ts";
import { TEXT_WORDS } from "../models/clean-post.ts";
import { CANDIDATES, DEFAULTS, EPOCHS, type HybridChoices } from "../training/hybrid/train-hybrid.ts";
import { countingNumber, fraction, positiveNumber } from "./numbers.ts";
import type { DataOptions } from "./train-command.ts";

export type HybridFlags = Omit<HybridChoices, "unlabelled"> & { unlabelled?: string[] };

const atMost = (most: number, parse: (text: string) => number) => (text: string) => {
  if (parse(text) <= most) return parse(text);
  throw new InvalidArgumentError(`It must be at most ${most}.`);
};

/** The options that `train hybrid` and `reproduce hybrid` share. */
export function withHybridOptions(command: Command, target: HybridChoices["target"]): Command {
  const unlabelled = new Option("--unlabelled <files...>", "more text to learn word vectors from");
  const width = new Option("--vector-width <n>", "the size of learnt word vectors");
  return command
    .addOption(
      new Option("--target <label>", "learn the mean judgement, or the class as the paper does")
        .choices(["mean", "class"])
        .default(target),
    )
    .option("--word-vectors <file>", "pretrained vectors in word2vec's binary or text format, gzipped or not")
    .addOption(unlabelled.conflicts("wordVectors"))
    .addOption(width.argParser(atMost(1000, countingNumber)).default(DEFAULTS.vectorWidth).conflicts("wordVectors"))
    .option(
      "--vocabulary <n>",
      "how many of the most frequent words keep a vector",
      atMost(500_000, countingNumber),
      DEFAULTS.vocabulary,
    )
    .option(
      "--backbone <name>",
      "for pictures: vgg19, resnet18, resnet50, or a timm model's hub name or folder",
      DEFAULTS.backbone,
    )
    .option(
      "--tokens <n>",
      "how many words and marks of a text or title are read",
      atMost(TEXT_WORDS, countingNumber),
      DEFAULTS.tokens,
    )
    .option(
      "--units <n>",
      `the size of each direction of a BiLSTM (default: ${CANDIDATES.units[0]})`,
      atMost(1024, countingNumber),
    )
    .option(
      "--dropout <share>",
      `dropout on the network's inputs (default: ${CANDIDATES.dropout[0]})`,
      atMost(0.9, fraction),
    )
    .option("--rate <n>", `a multiple of Adadelta's steps (default: ${CANDIDATES.rate[0]})`, positiveNumber)
    .option("--batch <n>", "posts in a batch", countingNumber, DEFAULTS.batch)
    .option(
      "--epochs <n>",
      `passes over the data (default: ${EPOCHS}, or more for small data)`,
      atMost(1000, countingNumber),
    )
    .option("--search", "tune the units, dropout and rate, where not given, on the 4:1 split")
    .option("--refit", "once the split has chosen the settings and epoch, train again on all the data");
}

export function hybridChoices(flags: DataOptions & HybridFlags): HybridChoices {
  return { ...flags, unlabelled: flags.unlabelled && readTexts(flags.unlabelled, flags) };
}
