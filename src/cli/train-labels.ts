import { Command } from "commander";
import { prepareOutput } from "../system/write-whole.ts";
import { LabelFile } from "../training/label-file.ts";
import { type DistilOptions, teacherLabels } from "../training/teacher-labels.ts";
import { withDistilOptions } from "./distil-options.ts";
import { withInputOptions, withLabelOptions } from "./input-options.ts";
import { withThreads } from "./model-options.ts";
import { terminalProgress } from "./progress.ts";
import { readTrainingData } from "./train-command.ts";

async function saveLabels(data: string[], options: DistilOptions & { output: string; threads: number }): Promise<void> {
  await prepareOutput(options.output);
  const examples = await readTrainingData(data, options);
  const progress = terminalProgress();
  const { teacher = "", lessons } = await teacherLabels(examples, { ...options, seed: 0, progress });
  const labels = new LabelFile(teacher);
  for (const [text, shares] of lessons) labels.set(text, shares);
  await labels.write(options.output);
  progress.note(`Wrote ${labels.size} labels to ${options.output}.`);
}

export function command(): Command {
  const labels = new Command("labels")
    .description("save a teacher's labels, so that students can learn without the teacher")
    .argument("<data...>", "the labelled posts that students will learn from")
    .requiredOption("-o, --output <file>", "the file of labels to write");
  return withLabelOptions(withInputOptions(withThreads(withDistilOptions(labels, { required: true })))).action(
    saveLabels,
  );
}
