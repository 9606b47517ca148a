import { type Random, range, seeded, shuffle } from "./random.ts";

/** Regression trees in depth-first order: a split's left child is the next node. */
export interface Forest {
  roots: Int32Array;
  /** The column that a split tests. */
  columns: Uint8Array;
  /** A split's threshold, or a leaf's prediction. */
  values: Float32Array;
  /** How far on the right child is; 0 in a leaf. */
  skips: Uint16Array;
}

export interface ForestOptions {
  trees: number;
  /** At most 15, so that a tree's nodes can be counted in 16 bits. */
  depth: number;
  /** The fewest rows in a leaf. */
  leaf: number;
  /** How many columns each split tries. */
  tried: number;
  seed: number;
}

export interface FittedForest extends Forest {
  /** Each column's share of the variance that the splits remove, as scikit-learn gives it. */
  importances: number[];
  /** Each column's share of the splits. */
  splitShares: number[];
}

export function predictForest({ roots, columns, values, skips }: Forest, row: ArrayLike<number>): number {
  let sum = 0;
  for (let tree = 0; tree < roots.length; tree++) {
    let node = roots[tree];
    while (skips[node] !== 0) node += row[columns[node]] <= values[node] ? 1 : skips[node];
    sum += values[node];
  }
  return sum / roots.length;
}

function shares(amounts: readonly number[]): number[] {
  const total = amounts.reduce((sum, amount) => sum + amount, 0);
  return amounts.map((amount) => amount && amount / total);
}

/** A threshold drawn at random within the rows' values, and what lies left of it; undefined if they are all alike. */
function randomSplit(column: Float32Array, targets: Float64Array, rows: Int32Array, random: Random) {
  let least = column[rows[0]];
  let most = least;
  for (let at = 1; at < rows.length; at++) {
    const value = column[rows[at]];
    if (value < least) least = value;
    if (value > most) most = value;
  }
  if (most - least <= 1e-7) return undefined;
  const threshold = Math.fround(least + random() * (most - least));
  let count = 0;
  let sum = 0;
  for (let at = 0; at < rows.length; at++) {
    // Arithmetic, because a branch here would be mispredicted half of the time.
    const left = +(column[rows[at]] <= threshold);
    count += left;
    sum += left * targets[rows[at]];
  }
  return { threshold, count, sum };
}

function partition(rows: Int32Array, column: Float32Array, threshold: number): void {
  for (let at = 0, next = 0; at < rows.length; at++) {
    const row = rows[at];
    rows[at] = rows[next];
    rows[next] = row;
    next += +(column[row] <= threshold);
  }
}

/** Extremely randomised trees (Geurts et al., 2006) for regression, without bootstrapping. `data` is by column. */
export function fitForest(data: readonly Float32Array[], targets: Float64Array, options: ForestOptions): FittedForest {
  const random = seeded(options.seed);
  const order = range(data.length);
  const [roots, columns, values, skips]: number[][] = [[], [], [], []];
  const splits = data.map(() => 0);
  const importances = data.map(() => 0);

  function bestSplit(rows: Int32Array, total: number) {
    let best: { column: number; threshold: number; count: number; sum: number; gain: number } | undefined;
    let tried = 0;
    for (const column of shuffle(order, random)) {
      const split = randomSplit(data[column], targets, rows, random);
      if (!split) continue;
      const { threshold, count, sum } = split;
      const rest = rows.length - count;
      const gain = sum ** 2 / count + (total - sum) ** 2 / rest - total ** 2 / rows.length;
      if (Math.min(count, rest) >= options.leaf && gain > (best?.gain ?? 1e-12)) {
        best = { column, threshold, count, sum, gain };
      }
      if (++tried === options.tried) break;
    }
    return best;
  }

  function grow(rows: Int32Array, total: number, depth: number, gains: number[]): void {
    const split = depth < options.depth && rows.length >= 2 * options.leaf ? bestSplit(rows, total) : undefined;
    const node = skips.push(0) - 1;
    columns.push(split?.column ?? 0);
    values.push(split?.threshold ?? total / rows.length);
    if (!split) return;
    splits[split.column]++;
    gains[split.column] += split.gain;
    partition(rows, data[split.column], split.threshold);
    grow(rows.subarray(0, split.count), split.sum, depth + 1, gains);
    skips[node] = skips.length - node;
    grow(rows.subarray(split.count), total - split.sum, depth + 1, gains);
  }

  const total = targets.reduce((sum, target) => sum + target, 0);
  for (let tree = 0; tree < options.trees; tree++) {
    const gains = data.map(() => 0);
    roots.push(skips.length);
    grow(range(targets.length), total, 0, gains);
    for (const [column, share] of shares(gains).entries()) importances[column] += share;
  }
  return {
    roots: Int32Array.from(roots),
    columns: Uint8Array.from(columns),
    values: Float32Array.from(values),
    skips: Uint16Array.from(skips),
    importances: shares(importances),
    splitShares: shares(splits),
  };
}
