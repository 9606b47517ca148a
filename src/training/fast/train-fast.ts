import { BaitmeterError } from "../../error.ts";
import { meanOf } from "../../models/encoder/levels.ts";
import type { FastSettings } from "../../models/fast/scorer.ts";
import type { ModelFile, Weights } from "../../models/model-file.ts";
import { readModel } from "../../models/read-model.ts";
import type { Example } from "../../post.ts";
import { textOf } from "../finish-model.ts";
import { type DistilOptions, teacherLabels } from "../teacher-labels.ts";
import type { TrainingOptions } from "../trainer.ts";
import { type AdaptOptions, adapt } from "./adapt.ts";
import { trainFromNothing } from "./from-nothing.ts";
import { withSensitivity } from "./sensitivity.ts";

export interface FastOptions extends DistilOptions, Pick<AdaptOptions, "drift"> {
  /** A fast model to adapt. */
  from?: string;
  /** A pretrained encoder to take embeddings from. */
  base?: string;
  epochs: number;
}

/** Adapts a model, learns a convolution on a pretrained base, or else learns a bag of features from nothing. */
export async function trainFast(
  examples: readonly Example[],
  options: FastOptions & TrainingOptions,
): Promise<Weights<FastSettings>> {
  const { from, base } = options;
  const labelled = examples.map((example) => ({ text: textOf(example), label: example.label }));
  const { lessons } = await teacherLabels(examples, options);
  if (from !== undefined) {
    const start = await readModel(from);
    if (start.kind !== "fast")
      throw new BaitmeterError(`${start.id} is a ${start.kind} model: --from takes a fast one.`);
    return adapt(start as ModelFile<FastSettings>, labelled, options);
  }
  const texts = new Set(labelled.map(({ text }) => text));
  const taught = [...lessons].filter(([text]) => !texts.has(text));
  const model =
    base === undefined
      ? trainFromNothing(
          labelled,
          taught.map(([text, shares]) => ({ text, label: { mean: meanOf(shares), clickbait: meanOf(shares) >= 0.5 } })),
          options,
        )
      : await (await import("./train-convolution.ts")).trainConvolution(labelled, lessons, { ...options, base });
  return withSensitivity(model, [...texts]);
}
