// The settings of Grigorev (2017), from the paper and, where it is silent, from its author's code.
import type { Reading } from "../../models/clean-post.ts";
import type { View } from "../../models/linear/views.ts";

export const FOLDS = 5;
export const SEARCHED_COSTS = [0.0001, 0.0005, 0.001, 0.005, 0.01, 0.1, 0.5, 1];

/** The best values of C in Tables 2 and 3. */
export const PAPER_COSTS: Record<View, { mean: number; std: number }> = {
  post: { mean: 0.1, std: 0.01 },
  keywords: { mean: 0.5, std: 0.01 },
  description: { mean: 0.005, std: 0.005 },
  captions: { mean: 0.001, std: 0.001 },
  paragraphs: { mean: 0.001, std: 0.001 },
  title: { mean: 0.01, std: 0.01 },
  all: { mean: 0.001, std: 0.001 },
};

/** The paper gives no C for its classifier; this is what `--search` picks on Facebook pages' headlines. */
export const EXTERNAL_COST = 0.1;

/** The views of the system that was submitted, and all of those in the tables. */
export const VIEW_SETS = {
  submitted: ["post", "keywords", "title", "all"],
  all: Object.keys(PAPER_COSTS) as View[],
} as const;

export const FOREST = { trees: 50, depth: 15, leaf: 6, tried: 4 };

/** The paper reads everything; these bound the work that one post can cause. */
export const READS: Reading = { title: 100, description: 300, keywords: 200, paragraphs: 3000, captions: 500 };
