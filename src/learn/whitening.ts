export interface Whitening {
  /** Features in coordinates in which they are uncorrelated and of size 1. */
  whiten(features: ArrayLike<number>): Float64Array;
  /** The weights on the original features that compute what these do on whitened ones. */
  restore(weights: ArrayLike<number>): Float64Array;
}

/** From the mean products of `size` features, by Cholesky's factorisation. `ridge` is added to each mean square. */
export function whitening(moments: ArrayLike<number>, size: number, ridge: number): Whitening {
  const factor = Array.from({ length: size }, () => new Float64Array(size));
  for (let row = 0; row < size; row++) {
    for (let column = 0; column <= row; column++) {
      let rest = moments[row * size + column];
      for (let at = 0; at < column; at++) rest -= factor[row][at] * factor[column][at];
      factor[row][column] = row === column ? Math.sqrt(Math.max(rest, 0) + ridge) : rest / factor[column][column];
    }
  }
  return {
    whiten(features) {
      const solved = Float64Array.from(features);
      for (let row = 0; row < size; row++) {
        for (let at = 0; at < row; at++) solved[row] -= factor[row][at] * solved[at];
        solved[row] /= factor[row][row];
      }
      return solved;
    },
    restore(weights) {
      const solved = Float64Array.from(weights);
      for (let row = size - 1; row >= 0; row--) {
        for (let at = row + 1; at < size; at++) solved[row] -= factor[at][row] * solved[at];
        solved[row] /= factor[row][row];
      }
      return solved;
    },
  };
}
