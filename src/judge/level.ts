/** The four answers that judges chose from, at scores of 0, 1/3, 2/3 and 1. */
const LEVELS = ["not", "slightly", "considerably", "heavily"] as const;

export type Level = (typeof LEVELS)[number];

/** The judges' answer that is nearest to a score. */
export const levelOf = (score: number): Level => LEVELS[Math.round(score * 3)];
