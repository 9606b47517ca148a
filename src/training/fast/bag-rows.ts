import { type Tensors, vector } from "../../learn/safetensors.ts";
import type { SparseRows } from "../../learn/sparse-rows.ts";
import { bagScale, eachFeature, type FeatureKind } from "../../models/fast/bag.ts";
import { emptySplit, splitText } from "../../models/fast/split.ts";
import { tensorData } from "../../models/model-file.ts";

export interface Feature {
  hash: number;
  kind: FeatureKind;
  /** How many of the texts have it. */
  texts: number;
}

export interface BagRows {
  features: readonly Feature[];
  rows: readonly Int32Array[];
  /** The matrix with each feature multiplied by its scale. A large scale makes a large weight cheap. */
  scaled(scales: readonly number[]): Required<SparseRows>;
  /** Each feature's weight for a model, from those fitted to that matrix. */
  weightsOf(fitted: Float64Array, scales: readonly number[]): Map<number, number>;
}

/** The texts' features as a matrix. */
export function bagRows(texts: readonly string[], letters: boolean): BagRows {
  const columns = new Map<number, number>();
  const features: Feature[] = [];
  const split = emptySplit();
  const [rows, values]: [Int32Array[], Float32Array[]] = [[], []];
  for (const text of texts) {
    const counts = new Map<number, number>();
    eachFeature(text, splitText(text, split), letters, (hash, kind) => {
      const column = columns.getOrInsert(hash, features.length);
      features[column] ??= { hash, kind, texts: 0 };
      if (!counts.has(column)) features[column].texts++;
      counts.set(column, (counts.get(column) ?? 0) + bagScale(split));
    });
    rows.push(Int32Array.from([...counts.keys()]));
    values.push(Float32Array.from([...counts.values()]));
  }
  return {
    features,
    rows,
    scaled: (scales) => ({
      width: features.length,
      rows,
      values: values.map((row, at) => row.map((value, cell) => value * scales[rows[at][cell]])),
    }),
    weightsOf: (fitted, scales) => new Map(features.map(({ hash }, column) => [hash, fitted[column] * scales[column]])),
  };
}

/** A bag as a model holds it: the `most` largest weights. */
export function bagTensors(weights: Map<number, number>, most = weights.size): Tensors {
  const kept = [...weights]
    .filter(([, weight]) => weight !== 0)
    .sort((a, b) => Math.abs(b[1]) - Math.abs(a[1]))
    .slice(0, most);
  return {
    "bag.features": vector(Int32Array.from(kept, ([hash]) => hash)),
    "bag.weights": vector(Float32Array.from(kept, ([, weight]) => weight)),
  };
}

/** The weights of a model's bag, by feature. A model may have no bag. */
export function bagOf(tensors: Tensors): Map<number, number> {
  if (!tensors["bag.features"]) return new Map();
  const weights = tensorData(tensors, "bag.weights", Float32Array);
  return new Map(Array.from(tensorData(tensors, "bag.features", Int32Array), (hash, at) => [hash, weights[at]]));
}
