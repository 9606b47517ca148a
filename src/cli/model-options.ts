import { availableParallelism } from "node:os";
import type { Command } from "commander";
import { DEFAULT_THRESHOLD } from "../judge/judge.ts";
import { BUNDLED, DEFAULT_MODEL } from "../models/bundled.ts";
import { countingNumber, fraction } from "./numbers.ts";

export interface ModelOptions {
  model: string;
  threshold: number;
  threads: number;
}

export function withThreads(command: Command): Command {
  return command.option("--threads <n>", "how many threads to use", countingNumber, availableParallelism());
}

export function withModelOptions(command: Command): Command {
  return withThreads(
    command
      .option("-m, --model <name|file>", `${BUNDLED.join(", ")} or a model file`, DEFAULT_MODEL)
      .option("--threshold <score>", "the score from which a post is clickbait", fraction, DEFAULT_THRESHOLD),
  );
}
