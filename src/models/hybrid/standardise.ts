/** The root mean square of every vector that enters the network, whatever made it. */
const SIZE = 0.5;

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

export function meanOf(vectors: readonly Float32Array[], width: number): Float32Array {
  const sums = new Float64Array(width);
  for (const vector of vectors) for (let at = 0; at < width; at++) sums[at] += vector[at];
  return Float32Array.from(sums, (sum) => sum && sum / vectors.length);
}

/**
 * A copy of a vector, at one size and with nothing along `mean`. Any two paragraph vectors, or pictures' features,
 * point nearly the same way, and a Siamese net cannot find what tells them apart until that is removed.
 */
export function standardise(vector: Float32Array, mean: Float32Array): Float32Array {
  const along = dot(vector, mean) / (dot(mean, mean) || 1);
  const rest = new Float32Array(vector.length);
  for (let at = 0; at < rest.length; at++) rest[at] = vector[at] - along * mean[at];
  const squares = dot(rest, rest);
  const factor = squares && SIZE * Math.sqrt(rest.length / squares);
  for (let at = 0; at < rest.length; at++) rest[at] *= factor;
  return rest;
}
