import { seeded } from "../learn/random.ts";
import type { Measurer, Measures } from "./metrics.ts";

export type Intervals = Record<Exclude<keyof Measures, "posts">, [low: number, high: number]>;

const NAMES = [
  "mse",
  "nmse",
  "mae",
  "medianAbsoluteError",
  "explainedVariance",
  "r2",
  "accuracy",
  "precision",
  "recall",
  "f1",
  "auc",
] as const;

/** 95% percentile intervals from resampling the posts: 1,000 times, or down to 200 on data so large that they are tiny. */
export function bootstrap(measureWith: Measurer, posts: number, seed = 1): Intervals {
  const random = seeded(seed);
  const counts = new Int32Array(posts);
  const samples = Array.from({ length: Math.round(Math.max(200, Math.min(1000, 2e7 / posts))) }, () => {
    counts.fill(0);
    for (let draw = 0; draw < posts; draw++) counts[Math.floor(random() * posts)]++;
    return measureWith(counts);
  });
  const interval = (name: keyof Intervals) => {
    const values = Float64Array.from(samples, (sample) => sample[name])
      .filter(Number.isFinite)
      .sort();
    return [0.025, 0.975].map((share) => values[Math.round(share * (values.length - 1))] ?? Number.NaN);
  };
  return Object.fromEntries(NAMES.map((name) => [name, interval(name)])) as Intervals;
}
