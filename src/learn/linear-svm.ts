import { range, seeded, shuffle } from "./random.ts";
import { linearOutput, type SparseRows } from "./sparse-rows.ts";

export interface SvmOptions {
  /** C: the weight of the errors against that of the weights' size. */
  cost: number;
  /**
   * For each row, 1 if only falling short of its target is an error, -1 if only exceeding it is, 0 (the default) if
   * both are. A classifier's targets, -1 and 1, are also their sides.
   */
  sides?: ArrayLike<number>;
  /** With `false`, the intercept stays 0. */
  intercept?: boolean;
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

function addRow(weights: Float64Array, row: Int32Array, amount: number, values?: Float32Array): void {
  let at = 0;
  if (values) for (; at < row.length; at++) weights[row[at]] += amount * values[at];
  // Unrolled, because V8 checks the arrays again on every turn of a loop.
  for (; at + 3 < row.length; at += 4) {
    weights[row[at]] += amount;
    weights[row[at + 1]] += amount;
    weights[row[at + 2]] += amount;
    weights[row[at + 3]] += amount;
  }
  for (; at < row.length; at++) weights[row[at]] += amount;
}

/**
 * Minimises |w|²/2 + C Σ loss², with the intercept penalised like any weight: the problem of LIBLINEAR's L2-loss SVR
 * (epsilon 0) and SVC. It descends on one dual coordinate at a time, which takes few passes on text.
 */
export function fitSvm({ width, rows, values }: SparseRows, targets: ArrayLike<number>, options: SvmOptions): SvmFit {
  const { cost, sides, intercept = true, start, tolerance = 1e-2, seed = 1 } = options;
  const order = options.subset?.slice() ?? range(rows.length);
  const weights = new Float64Array(width + 1);
  const duals = new Float64Array(rows.length);
  const ridge = 1 / (2 * cost);
  const random = seeded(seed);
  const squared = (row: number) => values?.[row].reduce((sum, value) => sum + value * value, 0) ?? rows[row].length;
  const curvatures = Float64Array.from(rows, (_, row) => squared(row) + Number(intercept) + ridge);
  const move = (row: number, step: number) => {
    duals[row] += step;
    addRow(weights, rows[row], step, values?.[row]);
    if (intercept) weights[width] += step;
  };
  if (start) for (const row of order) move(row, start.duals[row]);
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    let squares = 0;
    for (const row of shuffle(order, random)) {
      let step =
        (targets[row] - linearOutput(weights, rows[row], values?.[row]) - ridge * duals[row]) / curvatures[row];
      // A row on the right side of its target must not pull at all.
      if (sides && (duals[row] + step) * sides[row] < 0) step = -duals[row];
      if (step !== 0) move(row, step);
      squares += (step * curvatures[row]) ** 2;
    }
    if (squares <= tolerance ** 2 * order.length) break;
  }
  return { weights, duals };
}
