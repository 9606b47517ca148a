import { gaussian, type Random } from "../learn/random.ts";

/** Gives the starting value of the number at `index` in a new weight. */
export type Initialiser = (random: Random, shape: readonly number[], index: number) => number;

export const zeros: Initialiser = () => 0;

export const ones: Initialiser = () => 1;

export function normal(deviation: number): Initialiser {
  return (random) => gaussian(random) * deviation;
}

/** Even between `-limit` and `limit`. */
export function uniform(limit: number): Initialiser {
  return (random) => (2 * random() - 1) * limit;
}

/** Glorot and Bengio's rule, for a matrix of shape [inputs, outputs]. */
export const glorot: Initialiser = (random, [inputs, outputs]) =>
  (2 * random() - 1) * Math.sqrt(6 / (inputs + outputs));
