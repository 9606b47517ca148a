import { type Value, withGradient } from "./graph.ts";
import { dense } from "./layers.ts";
import { concat } from "./ops/shaping.ts";

/** Each row moved `by` places down, with zeros let in at the edge. */
function shift(x: Value, by: number): Value {
  const { graph } = x;
  const y = graph.node("Pad", [x, graph.integers([by, 0, -by, 0])], x.shape);
  return withGradient(y, [x], (gradient) => [shift(gradient, -by)]);
}

/** A 1-D convolution of width three down the rows of [length, channels], with zeros beyond both ends. */
export function convolve(x: Value, name: string, filters: number): Value {
  return dense(concat([shift(x, 1), x, shift(x, -1)], 1), name, filters);
}
