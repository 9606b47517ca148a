/** A matrix in which each row lists, once each, the columns that are not zero. */
export interface SparseRows {
  width: number;
  rows: readonly Int32Array[];
  /** What those columns hold. Without it, ones. */
  values?: readonly Float32Array[];
}

/** A linear function of a row. Its last weight, at `width`, is the intercept. */
export function linearOutput(weights: Float64Array | Int16Array, row: Int32Array, values?: Float32Array): number {
  let sum = weights[weights.length - 1];
  let at = 0;
  if (values) for (; at < row.length; at++) sum += weights[row[at]] * values[at];
  for (; at + 3 < row.length; at += 4) {
    sum += weights[row[at]] + weights[row[at + 1]] + (weights[row[at + 2]] + weights[row[at + 3]]);
  }
  for (; at < row.length; at++) sum += weights[row[at]];
  return sum;
}
