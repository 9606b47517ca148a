import { type Value, withGradient } from "./graph.ts";
import { glorot, type Initialiser, ones, zeros } from "./initialisers.ts";
import { add, mul, sub } from "./ops/arithmetic.ts";
import { matmul } from "./ops/matmul.ts";
import { mean } from "./ops/reductions.ts";
import { sumTo } from "./ops/shaping.ts";

/** A fully connected layer on the last axis, with the weights `name.weight` [inputs, outputs] and `name.bias`. */
export function dense(x: Value, name: string, outputs: number, initialiser: Initialiser = glorot): Value {
  const matrix = x.graph.weight(`${name}.weight`, [x.shape.at(-1) as number, outputs], initialiser);
  return add(matmul(x, matrix), x.graph.weight(`${name}.bias`, [outputs], zeros));
}

/** Layer normalisation of the last axis, with the weights `name.weight` and `name.bias`. */
export function layerNorm(x: Value, name: string, epsilon: number): Value {
  const { graph, shape } = x;
  const width = shape.slice(-1) as number[];
  const [gain, bias] = [graph.weight(`${name}.weight`, width, ones), graph.weight(`${name}.bias`, width, zeros)];
  const shapes = graph.training ? [shape, shape.with(-1, 1), shape.with(-1, 1)] : [shape];
  const [y, centre, inverse] = graph.nodeOfMany("LayerNormalization", [x, gain, bias], shapes, {
    epsilon: { float: epsilon },
  });
  return withGradient(y, [x, gain, bias], (gradient) => {
    const standard = mul(sub(x, centre), inverse);
    const scaled = mul(gradient, gain);
    const along = mul(standard, mean(mul(scaled, standard), [-1], true));
    const toX = mul(sub(sub(scaled, mean(scaled, [-1], true)), along), inverse);
    return [toX, sumTo(mul(gradient, standard), width), sumTo(gradient, width)];
  });
}

/** In training, zeroes each number with probability `rate` and scales the rest to keep the mean. */
export function dropout(x: Value, rate: number): Value {
  const { graph } = x;
  if (!graph.training || rate === 0) return x;
  return mul(x, graph.declare(`dropout:${graph.inputs.size}`, x.shape, "float32", { from: "dropout", rate }));
}
