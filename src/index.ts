import type { JudgeOptions } from "./judge/judge.ts";
import { openJudge } from "./judge/open-judge.ts";
import { type Model, modelOf } from "./model.ts";
import type { ModelSource } from "./models/model-file.ts";
import { isNeural } from "./models/open-scorer.ts";
import { readModel } from "./models/read-model.ts";

export * from "./public.ts";

/**
 * Loads a bundled model by name, or a model file by path or from its bytes. Nothing is downloaded.
 *
 * @example
 * const model = await loadModel();
 * const { score, clickbait } = await model.score("You won't believe what happened next");
 */
export async function loadModel(source?: ModelSource, options: JudgeOptions = {}): Promise<Model> {
  const file = await readModel(source);
  const open = isNeural(file.kind) ? (await import("./batch/pooled-judge.ts")).pooledJudge : openJudge;
  return modelOf(await open(file, options));
}
