import { predictForest } from "../../learn/extra-trees.ts";
import { linearOutput } from "../../learn/sparse-rows.ts";
import type { Reading } from "../clean-post.ts";
import { tensorData, type Weights } from "../model-file.ts";
import type { Scorer } from "../scorer.ts";
import { gramFinder } from "./n-grams.ts";
import { stemming } from "./stems.ts";
import { sizesOf, type View, viewsOf } from "./views.ts";

/** One input of the stack: a linear model's output on one view. */
export interface Head {
  view: View;
  /** `external` is the classifier of the external data, which all views share. */
  target: "mean" | "std" | "external";
  /** The names of its tensors. */
  vocabulary: string;
  weights: string;
  /** The value of one step of its 16-bit weights. */
  scale: number;
}

export interface LinearSettings {
  reads: Reading;
  /** The stack's columns; `sizesOf` gives two more. */
  heads: Head[];
}

export function openLinear({ settings: { reads, heads }, tensors }: Weights<LinearSettings>): Scorer {
  const stems = stemming();
  const names = new Set(heads.map((head) => head.vocabulary));
  const finders = new Map([...names].map((name) => [name, gramFinder(tensorData(tensors, name, Int32Array))]));
  const linear = heads.map(({ view, vocabulary, weights, scale }, at) => ({
    view,
    scale,
    weights: tensorData(tensors, weights, Int16Array),
    // A view's mean and deviation are neighbours, and read the same n-grams.
    find: heads[at - 1]?.view === view && heads[at - 1].vocabulary === vocabulary ? undefined : finders.get(vocabulary),
  }));
  const forest = {
    roots: tensorData(tensors, "forest.roots", Int32Array),
    columns: tensorData(tensors, "forest.columns", Uint8Array),
    values: tensorData(tensors, "forest.values", Float32Array),
    skips: tensorData(tensors, "forest.skips", Uint16Array),
  };
  const deviation = heads.findIndex(({ view, target }) => view === "post" && target === "std");
  const row = new Float32Array(heads.length + 2);

  return {
    reads,
    predict(posts) {
      const scores = new Float64Array(posts.length);
      const disagreements = deviation < 0 ? undefined : new Float64Array(posts.length);
      posts.forEach((post, at) => {
        const views = viewsOf(post, stems);
        let grams = views.post;
        linear.forEach(({ view, scale, weights, find }, column) => {
          if (find) grams = find(views[view]);
          row[column] = linearOutput(weights, grams) * scale;
        });
        row.set(sizesOf(views), heads.length);
        scores[at] = predictForest(forest, row);
        if (disagreements) disagreements[at] = row[deviation];
      });
      return { scores, disagreements };
    },
  };
}
