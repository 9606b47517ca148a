import { Command, Option } from "commander";
import {
  bare,
  countsLine,
  type Evaluation,
  evaluate,
  measureRows,
  type Trial,
  tryModel,
  tryPredictions,
} from "../evaluation/evaluate.ts";
import { evaluationReport } from "../evaluation/report/evaluation-report.ts";
import { readExamples } from "../formats/examples.ts";
import { readPredictions } from "../formats/predictions.ts";
import { openJudge } from "../judge/open-judge.ts";
import { readModel } from "../models/read-model.ts";
import { writeWhole } from "../system/write-whole.ts";
import { formatTables } from "../training/paper-table.ts";
import { checkDestination } from "./destination.ts";
import { withInputOptions, withLabelOptions } from "./input-options.ts";
import { type ModelOptions, withModelOptions } from "./model-options.ts";
import { fraction } from "./numbers.ts";
import { terminalProgress } from "./progress.ts";
import type { ExampleOptions } from "./train-command.ts";

type Flags = ModelOptions &
  ExampleOptions & { predictions?: string; bare?: boolean; json?: boolean; report?: string; precision?: number };

async function runTrial(paths: string[], flags: Flags): Promise<Trial> {
  if (flags.predictions !== undefined) {
    return tryPredictions(
      flags.predictions,
      await readPredictions(flags.predictions, {}),
      await readExamples(paths, flags),
    );
  }
  const file = await readModel(flags.model);
  const judge = await openJudge(file, { ...flags, abstain: false });
  try {
    const read = await readExamples(paths, { ...flags, pictures: Boolean(judge.reads.pictures) });
    const examples = flags.bare ? read.map(bare) : read;
    const progress = terminalProgress();
    return await tryModel(file, judge, examples, (done, total) => progress.step("Scoring", done, total));
  } finally {
    await judge.close();
  }
}

function precisionLine({ forPrecision }: Evaluation): string {
  if (!forPrecision) return "";
  const { wanted, threshold, recall } = forPrecision;
  const found = `--threshold ${threshold} reaches a precision of ${wanted}, with a recall of ${recall?.toFixed(3)}.`;
  return `\n${threshold === undefined ? `No threshold reaches a precision of ${wanted}.` : found}`;
}

export function command(): Command {
  const predictions = new Option("--predictions <file>", "measure these scores, joined by id, instead of a model's");
  return withLabelOptions(withInputOptions(withModelOptions(new Command("evaluate"))))
    .description("measure a model, or another system's predictions, on labelled data")
    .argument("<data...>", "labelled posts: files or corpus folders")
    .addOption(predictions.conflicts(["model", "bare"]))
    .option("--bare", "give the model each headline alone, without its article")
    .option("--json", "print one JSON object, with nothing rounded")
    .option("--precision <share>", "also find the threshold that reaches this precision", fraction)
    .option("--report <file>", "also write a report, as one HTML page")
    .action(async (paths: string[], flags: Flags) => {
      if (flags.report !== undefined)
        await checkDestination(flags.report, [...paths, flags.predictions ?? flags.model]);
      const trial = await runTrial(paths, flags);
      const evaluation = evaluate(trial, flags.threshold, flags.precision);
      if (flags.report !== undefined)
        await writeWhole(flags.report, [evaluationReport(trial, evaluation, paths.join(", "))]);
      const title = `${trial.model} on ${paths.join(", ")}`;
      const table = {
        title,
        columns: ["measure", "value", "95% interval"],
        rows: measureRows(evaluation),
        note: countsLine(evaluation) + precisionLine(evaluation),
      };
      process.stdout.write(flags.json ? `${JSON.stringify(evaluation)}\n` : formatTables([table]));
    });
}
