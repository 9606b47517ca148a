import { BaitmeterError } from "./error.ts";
import { createJudge, type JudgeOptions } from "./judge/judge.ts";
import { type Model, modelOf } from "./model.ts";
import { fastBytes } from "./models/fast/embedded.ts";
import { type FastSettings, openFast } from "./models/fast/scorer.ts";
import { decodeModel, type ModelFile, type ModelSource } from "./models/model-file.ts";

export * from "./public.ts";

/**
 * Loads `fast`, which is part of this module, or another fast model from its file's bytes. Nothing is fetched.
 *
 * @example
 * const model = await loadModel();
 * const { score, clickbait } = await model.score("You won't believe what happened next");
 */
export async function loadModel(source: ModelSource = "fast", options: JudgeOptions = {}): Promise<Model> {
  if (typeof source === "string" && source !== "fast") {
    throw new BaitmeterError(
      `This build has no model "${source}": it holds "fast", and opens other fast models from their bytes.`,
    );
  }
  const file = decodeModel(typeof source === "string" ? fastBytes() : source, "The given model");
  if (file.kind !== "fast") {
    throw new BaitmeterError(`${file.id} is a ${file.kind} model: only the baitmeter package, in Node, runs those.`);
  }
  return modelOf(createJudge(file, openFast(file as ModelFile<FastSettings>), options));
}
