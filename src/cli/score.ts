import { Command, Option } from "commander";
import { BaitmeterError } from "../error.ts";
import type { InputOptions } from "../formats/options.ts";
import { OUTPUT_FORMATS, type OutputFormat } from "../formats/writers/writer.ts";
import { formatFor } from "./destination.ts";
import { withInputOptions } from "./input-options.ts";
import { type ModelOptions, withModelOptions } from "./model-options.ts";
import { positiveNumber } from "./numbers.ts";
import { runScore } from "./run-score.ts";

interface Flags extends ModelOptions, InputOptions {
  output?: string;
  format?: OutputFormat;
  explain?: boolean;
}

async function score(inputs: string[], flags: Flags): Promise<void> {
  if (inputs.length === 0 && process.stdin.isTTY) {
    throw new BaitmeterError(
      "Name a file, folder or address to score, or pipe headlines in (`-` reads what you type).",
    );
  }
  const output = flags.output === "-" ? undefined : flags.output;
  await runScore(inputs.length > 0 ? inputs : ["-"], { ...flags, output, format: flags.format ?? formatFor(output) });
}

export function command(): Command {
  const named = new Command("score")
    .description("score files, corpora, pages, feeds or standard input: one row out for each record in")
    .argument("[input...]", "files, corpus folders or zips, addresses, or - for standard input")
    .option("-o, --output <file>", "write here; the extension chooses the format")
    .addOption(new Option("--format <format>", "the output's format").choices(OUTPUT_FORMATS))
    .option("--explain", "add each word's effect on the score")
    .option("--links", "score each headline that a page links to, not the page itself")
    .option("--fetch", "also read the article that each row links to")
    .option("--timeout <seconds>", "the time allowed for each address (default: 15)", positiveNumber);
  return withInputOptions(withModelOptions(named)).action(score);
}
