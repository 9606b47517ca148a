import { vector } from "../../learn/safetensors.ts";
import { bagScale, eachFeature } from "../../models/fast/bag.ts";
import { type FastSettings, fastModel, logistic } from "../../models/fast/scorer.ts";
import { tensorData, type Weights } from "../../models/model-file.ts";

/** How far a change of weights moves a model's scores on the posts that it learnt from, as a mean square. */
export interface Sensitivity {
  /** For a change `d` of the head, `d · moments · d`. */
  moments: Float32Array;
  /** For a change of 1 in a feature's weight in the bag. Features that are not here move next to nothing. */
  features: Map<number, number>;
}

const MOST_TEXTS = 20_000;
const MOST_FEATURES = 4000;

/** Adds what a later adaptation needs in order not to forget these texts, without keeping any of them. */
export function withSensitivity(weights: Weights<FastSettings>, all: readonly string[]): Weights<FastSettings> {
  const texts = all.filter((_, at) => at % Math.ceil(all.length / MOST_TEXTS) === 0);
  const { logit, features, split } = fastModel(weights);
  const size = features.length;
  const moments = new Float64Array(size * size);
  const sums = new Map<number, number>();
  for (const text of texts) {
    const score = logistic(logit(text));
    const weight = (score * (1 - score)) ** 2 / texts.length;
    for (let row = 0; row < size; row++) {
      for (let at = 0; at < size; at++) moments[row * size + at] += weight * features[row] * features[at];
    }
    const share = weight * bagScale(split) ** 2;
    eachFeature(text, split, weights.settings.letters, (hash) => sums.set(hash, (sums.get(hash) ?? 0) + share));
  }
  const kept = [...sums].sort((a, b) => b[1] - a[1]).slice(0, MOST_FEATURES);
  const tensors = {
    ...weights.tensors,
    "sensitivity.head": { shape: [size, size], data: Float32Array.from(moments) },
    "sensitivity.features": vector(Int32Array.from(kept, ([hash]) => hash)),
    "sensitivity.sizes": vector(Float32Array.from(kept, ([, sum]) => sum)),
  };
  return { ...weights, tensors };
}

export function sensitivityOf({ tensors }: Weights): Sensitivity {
  const sizes = tensorData(tensors, "sensitivity.sizes", Float32Array);
  return {
    moments: tensorData(tensors, "sensitivity.head", Float32Array),
    features: new Map(
      Array.from(tensorData(tensors, "sensitivity.features", Int32Array), (hash, at) => [hash, sizes[at]]),
    ),
  };
}
