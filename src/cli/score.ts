import { resolve } from "node:path";
import { Command, Option } from "commander";
import { BaitmeterError } from "../error.ts";
import type { InputOptions } from "../formats/options.ts";
import { OUTPUT_FORMATS, type OutputFormat } from "../formats/writers/writer.ts";
import { checkDestination, formatFor, writeTo } from "./destination.ts";
import { withInputOptions } from "./input-options.ts";
import { type ModelOptions, withModelOptions } from "./model-options.ts";
import { positiveNumber } from "./numbers.ts";
import { runScore, type ScoreOptions, WAIT_SECONDS } from "./run-score.ts";

interface Flags extends ModelOptions, InputOptions {
  output?: string;
  format?: OutputFormat;
  explain?: boolean;
  report?: string;
}

async function reporting(
  path: string,
  inputs: readonly string[],
  { threshold, output }: Flags,
): Promise<Partial<ScoreOptions>> {
  if (output !== undefined && resolve(output) === resolve(path))
    throw new BaitmeterError("--report and --output need a file each.");
  await checkDestination(path, inputs);
  const { scoreReport, WORST_SHOWN } = await import("../evaluation/report/score-report.ts");
  return {
    keep: WORST_SHOWN,
    finish: async (tallies, judge) => writeTo(path, [await scoreReport(tallies, judge, threshold)]),
  };
}

async function score(inputs: string[], flags: Flags, called: Command): Promise<void> {
  if (inputs.length === 0 && process.stdin.isTTY) {
    throw new BaitmeterError(
      "Name a file, folder or address to score, or pipe headlines in (`-` reads what you type).",
    );
  }
  const output = flags.output === "-" ? undefined : flags.output;
  const format = flags.format ?? formatFor(output);
  const report = flags.report === undefined ? {} : await reporting(flags.report, inputs, flags);
  const threadsChosen = called.getOptionValueSource("threads") === "cli";
  await runScore(inputs.length > 0 ? inputs : ["-"], { ...flags, ...report, output, format, threadsChosen });
}

export function command(): Command {
  const named = new Command("score")
    .description("score files, corpora, pages, feeds or standard input: one row out for each record in")
    .argument("[input...]", "files, corpus folders or zips, addresses, or - for standard input")
    .option("-o, --output <file>", "write here; the extension chooses the format")
    .addOption(new Option("--format <format>", "the output's format").choices(OUTPUT_FORMATS))
    .option("--explain", "add each word's effect on the score")
    .option("--report <file>", "also write a page of HTML that sums the scores up")
    .option("--links", "score each headline that a page links to, not the page itself")
    .option("--fetch", "also read the article that each row links to")
    .option("--timeout <seconds>", "the time allowed for each address (default: 15)", positiveNumber)
    .option("--resume", "carry on from the output's .partial file")
    .option("--queue <url>", "have workers do the scoring, through Redis at this address")
    .option("--wait <seconds>", "how long the queue may make no progress", positiveNumber, WAIT_SECONDS);
  return withInputOptions(withModelOptions(named)).action(score);
}
