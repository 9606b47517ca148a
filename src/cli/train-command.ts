import { parse } from "node:path";
import { Command } from "commander";
import { readExamples } from "../formats/examples.ts";
import { decodeModel, encodeModel, type Kind, type Weights } from "../models/model-file.ts";
import type { Example } from "../post.ts";
import { prepareOutput, writeWhole } from "../system/write-whole.ts";
import { checkExamples, finishModel, textOf } from "../training/finish-model.ts";
import type { TrainingOptions } from "../training/trainer.ts";
import { withInputOptions, withLabelOptions } from "./input-options.ts";
import { withThreads } from "./model-options.ts";
import { wholeNumber } from "./numbers.ts";
import { terminalProgress } from "./progress.ts";

export type ExampleOptions = NonNullable<Parameters<typeof readExamples>[1]>;

export type DataOptions = ExampleOptions & { seed: number; threads: number };
export type TrainOptions = DataOptions & { output: string; name?: string; credit?: string[] };

/** A command that learns from labelled data: `train KIND` and `reproduce KIND` both start from it. */
export function dataCommand(kind: Kind, description: string): Command {
  const command = new Command(kind)
    .description(description)
    .argument("<data...>", "labelled posts: files or corpus folders")
    .option("--seed <n>", "the seed of every random choice", wholeNumber, 1);
  return withLabelOptions(withInputOptions(withThreads(command)));
}

export function trainCommand(kind: Kind, description: string): Command {
  return dataCommand(kind, description)
    .requiredOption("-o, --output <file>", "the model file to write")
    .option("--name <name>", "what verdicts call the model (default: the file's name)")
    .option("--credit <line>", "a source to credit in the model; repeat it for more", (line, lines: string[] = []) => [
      ...lines,
      line,
    ]);
}

/** Reads the labelled posts that have text, and refuses data that nothing could be learnt from. */
export async function readTrainingData(data: string[], options: ExampleOptions, check = checkExamples) {
  const all = await readExamples(data, options);
  const examples = all.filter(textOf);
  check(examples);
  const skipped = all.length - examples.length;
  console.error(`${examples.length} labelled posts${skipped ? `, leaving out ${skipped} with no text` : ""}`);
  return examples;
}

export async function runTraining(
  data: string[],
  options: TrainOptions,
  trainer: (examples: Example[], options: TrainingOptions) => Promise<Weights>,
  check = checkExamples,
): Promise<void> {
  const { output, seed, threads, name = parse(output).name, credit: credits = [] } = options;
  await prepareOutput(output);
  const examples = await readTrainingData(data, options, check);
  const progress = terminalProgress();
  const weights = await trainer(examples, { seed, threads, progress });
  const bytes = Buffer.concat(encodeModel(finishModel(weights, examples, { name, credits })));
  const { id } = decodeModel(bytes, "The new model");
  await writeWhole(output, [bytes]);
  progress.note(`Wrote ${id} to ${output} (${(bytes.length / 1e6).toFixed(1)} MB).`);
}
