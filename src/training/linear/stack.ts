import { type FittedForest, fitForest } from "../../learn/extra-trees.ts";
import { type Tensors, vector } from "../../learn/safetensors.ts";
import type { LinearSettings } from "../../models/linear/scorer.ts";
import type { Weights } from "../../models/model-file.ts";
import type { FirstLevel } from "./first-level.ts";
import { FOREST } from "./paper.ts";

/** The paper's stack: extra trees on the linear models' outputs for the given posts. */
export function fitPaperStack({ heads, means }: FirstLevel, rows: Int32Array, seed: number): FittedForest {
  const columns = heads.map(({ outputs }) => Float32Array.from(rows, (row) => outputs[row]));
  return fitForest(
    columns,
    Float64Array.from(rows, (row) => means[row]),
    { ...FOREST, seed },
  );
}

/**
 * The stack that is right for bare headlines too. It sees each post that has an article a second time without it,
 * and is told the sizes of both.
 */
export function fitStack({ heads, means, sizes }: FirstLevel, rows: Int32Array, seed: number): FittedForest {
  const stripped = rows.filter((row) => sizes[row][0] > 0);
  const both = (whole: ArrayLike<number>, bare: ArrayLike<number>) => [
    ...Array.from(rows, (row) => whole[row]),
    ...Array.from(stripped, (row) => bare[row]),
  ];
  const [article, post] = [0, 1].map((part) => sizes.map((pair) => pair[part]));
  const noArticle = new Float32Array(sizes.length);
  const columns = [
    ...heads.map((head) => both(head.outputs, head.bareOutputs)),
    both(article, noArticle),
    both(post, post),
  ];
  const data = columns.map((column) => Float32Array.from(column));
  return fitForest(data, Float64Array.from(both(means, means)), { ...FOREST, seed });
}

/** The linear models and their stack, as a model file holds them. */
export function packEnsemble({ reads, heads: fitted }: FirstLevel, forest: FittedForest): Weights<LinearSettings> {
  const tensors: Tensors = {};
  for (const name of ["roots", "columns", "values", "skips"] as const) tensors[`forest.${name}`] = vector(forest[name]);
  const heads = fitted.map(({ view, target, vocabulary, weights }) => {
    // What several heads share is stored once, under the number of the first.
    const names = {
      vocabulary: `vocabulary.${fitted.findIndex((head) => head.vocabulary === vocabulary)}`,
      weights: `weights.${fitted.findIndex((head) => head.weights === weights)}`,
    };
    const scale = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 1e-9) / 32767;
    tensors[names.vocabulary] = vector(vocabulary.grams);
    tensors[names.weights] = vector(Int16Array.from(weights, (weight) => Math.round(weight / scale)));
    return { view, target, ...names, scale };
  });
  return { kind: "linear", settings: { reads, heads }, tensors };
}
