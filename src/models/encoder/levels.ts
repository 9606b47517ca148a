import type { Label } from "../../post.ts";

/** The answers that judges chose from: not, slightly, considerably and heavily click baiting. */
export const LEVELS = [0, 1 / 3, 2 / 3, 1] as const;

/** The share of judges at each level. A judgement between two levels is split, so that the mean stays the same. */
export function sharesOf({ mean, judgements }: Pick<Label, "mean" | "judgements">): number[] {
  const answers = judgements?.length ? judgements : [mean];
  const nearness = (answer: number, level: number) => Math.max(0, 1 - Math.abs(answer - level) * (LEVELS.length - 1));
  return LEVELS.map((level) => answers.reduce((sum, answer) => sum + nearness(answer, level), 0) / answers.length);
}

export function meanOf(shares: ArrayLike<number>): number {
  return LEVELS.reduce((sum: number, level, at) => sum + level * shares[at], 0);
}

export function deviationOf(shares: ArrayLike<number>): number {
  const mean = meanOf(shares);
  return Math.sqrt(LEVELS.reduce((sum: number, level, at) => sum + (level - mean) ** 2 * shares[at], 0));
}
