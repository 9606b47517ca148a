import { range } from "../learn/random.ts";
import type { Label } from "../post.ts";

/** The official evaluator's measures, and AUC. One that the data leaves undefined is NaN, which JSON shows as null. */
export interface Measures {
  posts: number;
  mse: number;
  /** MSE over the variance of the labels. */
  nmse: number;
  mae: number;
  medianAbsoluteError: number;
  explainedVariance: number;
  r2: number;
  accuracy: number;
  precision: number;
  recall: number;
  f1: number;
  auc: number;
}

export interface Confusion {
  truePositives: number;
  falsePositives: number;
  falseNegatives: number;
  trueNegatives: number;
}

/** Measures with each post counted `counts[post]` times. */
export type Measurer = (counts: ArrayLike<number>) => Measures & Confusion;

/** Sorts once, so that each resample of a bootstrap costs one pass. */
export function measurer(scores: ArrayLike<number>, labels: readonly Label[], threshold = 0.5): Measurer {
  const means = Float64Array.from(labels, (label) => label.mean);
  const classes = Uint8Array.from(labels, (label) => Number(label.clickbait));
  const errors = means.map((mean, at) => mean - scores[at]);
  const byScore = range(labels.length).sort((a, b) => scores[a] - scores[b]);
  const byError = range(labels.length).sort((a, b) => Math.abs(errors[a]) - Math.abs(errors[b]));

  function medianError(counts: ArrayLike<number>, posts: number): number {
    let seen = 0;
    let lower = -1;
    for (const at of byError) {
      seen += counts[at];
      if (lower < 0 && seen >= posts / 2) lower = Math.abs(errors[at]);
      if (seen > posts / 2) return (lower + Math.abs(errors[at])) / 2;
    }
    return Number.NaN;
  }

  /** Pairs of a clickbait post and another that the scores put in the right order; a tie is half of one. */
  function orderedPairs(counts: ArrayLike<number>): number {
    let pairs = 0;
    let below = 0;
    for (let from = 0, to = 0; from < byScore.length; from = to) {
      let bait = 0;
      let plain = 0;
      do {
        if (classes[byScore[to]]) bait += counts[byScore[to]];
        else plain += counts[byScore[to]];
      } while (++to < byScore.length && scores[byScore[to]] === scores[byScore[from]]);
      pairs += bait * (below + plain / 2);
      below += plain;
    }
    return pairs;
  }

  return (counts) => {
    const average = (value: (at: number) => number) => {
      let sum = 0;
      for (let at = 0; at < means.length; at++) sum += counts[at] * value(at);
      return sum / posts;
    };
    const cells = [0, 0, 0, 0];
    for (let at = 0; at < means.length; at++) cells[2 * classes[at] + Number(scores[at] >= threshold)] += counts[at];
    const [trueNegatives, falsePositives, falseNegatives, truePositives] = cells;
    const posts = trueNegatives + falsePositives + falseNegatives + truePositives;
    const bait = truePositives + falseNegatives;
    const called = truePositives + falsePositives;
    const centre = average((at) => means[at]);
    const spread = average((at) => (means[at] - centre) ** 2);
    const variance = spread > 1e-20 ? spread : Number.NaN;
    const mse = average((at) => errors[at] ** 2);
    return {
      posts,
      mse,
      nmse: mse / variance,
      mae: average((at) => Math.abs(errors[at])),
      medianAbsoluteError: medianError(counts, posts),
      explainedVariance: 1 - (mse - average((at) => errors[at]) ** 2) / variance,
      r2: 1 - mse / variance,
      accuracy: (truePositives + trueNegatives) / posts,
      // The official evaluator, on scikit-learn, gives 0 where these would divide by zero.
      precision: called && truePositives / called,
      recall: bait && truePositives / bait,
      f1: truePositives && (2 * truePositives) / (called + bait),
      auc: orderedPairs(counts) / (bait * (posts - bait)),
      truePositives,
      falsePositives,
      falseNegatives,
      trueNegatives,
    };
  };
}

export function measure(scores: ArrayLike<number>, labels: readonly Label[], threshold = 0.5): Measures & Confusion {
  return measurer(scores, labels, threshold)(new Uint8Array(labels.length).fill(1));
}
