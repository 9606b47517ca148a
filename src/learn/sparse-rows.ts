/** A matrix of zeros and ones: each row lists the columns that hold a one. */
export interface SparseRows {
  width: number;
  rows: readonly Int32Array[];
}

/** A linear function of a row. Its last weight, at `width`, is the intercept. */
export function linearOutput(weights: Float64Array | Int16Array, row: Int32Array): number {
  let sum = weights[weights.length - 1];
  let at = 0;
  for (; at + 3 < row.length; at += 4)
    sum += weights[row[at]] + weights[row[at + 1]] + (weights[row[at + 2]] + weights[row[at + 3]]);
  for (; at < row.length; at++) sum += weights[row[at]];
  return sum;
}
