import { type Random, range, shuffle } from "../learn/random.ts";

/** Every row's number once, in batches of like length so that little is padding. Both orders are random. */
export function lengthBuckets(lengths: ArrayLike<number>, batchSize: number, random: Random): number[][] {
  const rows = [...shuffle(range(lengths.length), random)].sort((a, b) => lengths[a] - lengths[b]);
  const batches: number[][] = [];
  for (let start = 0; start < rows.length; start += batchSize) batches.push(rows.slice(start, start + batchSize));
  return shuffle(batches, random);
}

/** Every row's number once, in batches that need no padding and hold at most `budget` places, or else one row. */
export function equalLengths(lengths: ArrayLike<number>, budget: number): number[][] {
  const batches: number[][] = [];
  const open = new Map<number, number[]>();
  for (let row = 0; row < lengths.length; row++) {
    let batch = open.get(lengths[row]);
    if (!batch || (batch.length + 1) * lengths[row] > budget) {
      batch = [];
      batches.push(batch);
      open.set(lengths[row], batch);
    }
    batch.push(row);
  }
  return batches;
}
