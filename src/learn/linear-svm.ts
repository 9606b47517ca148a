import { range, seeded, shuffle } from "./random.ts";
import { linearOutput, type SparseRows } from "./sparse-rows.ts";

export interface SvmOptions {
  /** C: the weight of the errors against that of the weights' size. */
  cost: number;
  /** Classify targets of -1 and 1 with the squared hinge, instead of regressing with the squared error. */
  classify?: boolean;
  /** The rows to learn from. The default is all of them. */
  subset?: Int32Array;
  /** An earlier fit on these rows and targets, whose solution is a close start. */
  start?: SvmFit;
  /** Stop after a pass in which the root mean square of the dual's gradient was below this. */
  tolerance?: number;
  seed?: number;
}

export interface SvmFit {
  /** One for each column, then the intercept. */
  weights: Float64Array;
  duals: Float64Array;
}

const MOST_PASSES = 1000;

function addRow(weights: Float64Array, row: Int32Array, amount: number): void {
  let at = 0;
  // Unrolled, because V8 checks the arrays again on every turn of a loop.
  for (; at + 3 < row.length; at += 4) {
    weights[row[at]] += amount;
    weights[row[at + 1]] += amount;
    weights[row[at + 2]] += amount;
    weights[row[at + 3]] += amount;
  }
  for (; at < row.length; at++) weights[row[at]] += amount;
  weights[weights.length - 1] += amount;
}

/**
 * Minimises |w|²/2 + C Σ loss², with the intercept penalised like any weight: the problem of LIBLINEAR's L2-loss SVR
 * (epsilon 0) and SVC. It descends on one dual coordinate at a time, which takes few passes on text.
 */
export function fitSvm({ width, rows }: SparseRows, targets: ArrayLike<number>, options: SvmOptions): SvmFit {
  const { cost, classify = false, start, tolerance = 1e-2, seed = 1 } = options;
  const order = options.subset?.slice() ?? range(rows.length);
  const weights = new Float64Array(width + 1);
  const duals = new Float64Array(rows.length);
  const ridge = 1 / (2 * cost);
  const random = seeded(seed);
  if (start) {
    for (const row of order) {
      duals[row] = start.duals[row];
      addRow(weights, rows[row], duals[row]);
    }
  }
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    let squares = 0;
    for (const row of shuffle(order, random)) {
      const curvature = rows[row].length + 1 + ridge;
      let step = (targets[row] - linearOutput(weights, rows[row]) - ridge * duals[row]) / curvature;
      // A row on the right side of the margin must not pull at all.
      if (classify && (duals[row] + step) * targets[row] < 0) step = -duals[row];
      if (step === 0) continue;
      duals[row] += step;
      addRow(weights, rows[row], step);
      squares += (step * curvature) ** 2;
    }
    if (squares <= tolerance ** 2 * order.length) break;
  }
  return { weights, duals };
}
