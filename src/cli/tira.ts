import { join } from "node:path";
import { Command } from "commander";
import { withInputOptions } from "./input-options.ts";
import { type ModelOptions, withModelOptions } from "./model-options.ts";
import { runScore } from "./run-score.ts";

export function command(): Command {
  const named = new Command("tira")
    .description("score a corpus as the Clickbait Challenge asks: a number for every post, in OUT/results.jsonl")
    .requiredOption("-i, --input <corpus>", "a folder or zip with instances.jsonl")
    .requiredOption("-o, --output <folder>", "where results.jsonl goes");
  return withInputOptions(withModelOptions(named)).action((flags: ModelOptions & { input: string; output: string }) =>
    runScore([flags.input], { ...flags, output: join(flags.output, "results.jsonl"), format: "tira", abstain: false }),
  );
}
