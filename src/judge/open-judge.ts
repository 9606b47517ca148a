import { availableParallelism } from "node:os";
import type { ModelFile } from "../models/model-file.ts";
import { openScorer } from "../models/open-scorer.ts";
import { checkOptions, createJudge, type Judge, type JudgeOptions } from "./judge.ts";

/** A judge that runs on the calling thread. */
export async function openJudge(file: ModelFile, options: JudgeOptions = {}): Promise<Judge> {
  checkOptions(options);
  return createJudge(file, await openScorer(file, { threads: options.threads ?? availableParallelism() }), options);
}
