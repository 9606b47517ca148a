import type { Verdict } from "../src/verdict.ts";

/** A multiple of six, so that the judges' levels change between steps. */
export const STEPS = 120;

const stepOf = (score: number) => Math.min(STEPS - 1, Math.floor(score * STEPS));

export const sum = (counts: readonly number[]): number => counts.reduce((total, count) => total + count, 0);

/** How many scores fall in each step of the scale. */
export function countScores(verdicts: readonly Verdict[]): number[] {
  const counts = new Array<number>(STEPS).fill(0);
  for (const { score } of verdicts) if (score !== null) counts[stepOf(score)]++;
  return counts;
}

/** The share of the counted scores that lie below a score. Half of those in its own step do. */
export function shareBelow(counts: readonly number[], score: number): number {
  const step = stepOf(score);
  return (sum(counts.slice(0, step)) + counts[step] / 2) / sum(counts);
}
