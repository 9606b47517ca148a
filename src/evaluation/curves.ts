import { range } from "../learn/random.ts";
import type { Label } from "../post.ts";

export interface OperatingPoint {
  threshold: number;
  precision: number;
  recall: number;
}

export interface CalibrationBin {
  posts: number;
  score: number;
  judgement: number;
}

/** Precision and recall at each score that occurs, from the highest down. */
export function precisionRecall(scores: readonly number[], labels: readonly Label[]): OperatingPoint[] {
  const order = range(scores.length).sort((a, b) => scores[b] - scores[a]);
  const bait = labels.filter((label) => label.clickbait).length;
  const points: OperatingPoint[] = [];
  let found = 0;
  for (const [called, post] of order.entries()) {
    found += Number(labels[post].clickbait);
    if (scores[order[called + 1]] === scores[post]) continue;
    points.push({ threshold: scores[post], precision: found / (called + 1), recall: found && found / bait });
  }
  return points;
}

/** The point of most recall among those that reach the wanted precision. */
export function atPrecision(points: readonly OperatingPoint[], wanted: number): OperatingPoint | undefined {
  return points.findLast(({ precision }) => precision >= wanted);
}

/** The mean score and mean judgement in each tenth of the scale that has posts. */
export function calibration(scores: readonly number[], labels: readonly Label[]): CalibrationBin[] {
  const bins = Array.from({ length: 10 }, () => ({ posts: 0, score: 0, judgement: 0 }));
  for (const [at, score] of scores.entries()) {
    const bin = bins[Math.max(0, Math.min(9, Math.floor(score * 10)))];
    bin.posts++;
    bin.score += (score - bin.score) / bin.posts;
    bin.judgement += (labels[at].mean - bin.judgement) / bin.posts;
  }
  return bins.filter(({ posts }) => posts > 0);
}
