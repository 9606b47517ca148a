import { TYPE_CODES } from "../encode-graph.ts";
import { type Value, withGradient } from "../graph.ts";
import { axisOf, countOf, type Shape } from "../shape.ts";
import { div, mul } from "./arithmetic.ts";
import { expand, reshape } from "./shaping.ts";

/** Works over `axes`, or all of them. With `keep`, they stay in the shape with size one. */
type Reduction = (x: Value, axes?: readonly number[], keep?: boolean) => Value;

function reduction(operator: string, slope: (gradient: Value, x: Value, y: Value, axes: number[]) => Value): Reduction {
  return (x, along = x.shape.map((_, axis) => axis), keep = false) => {
    const axes = along.map((axis) => axisOf(x.shape, axis));
    const kept: Shape = x.shape.map((size, axis) => (axes.includes(axis) ? 1 : size));
    const y = x.graph.node(operator, [x, x.graph.integers(axes)], kept);
    const result = withGradient(y, [x], (gradient) => [slope(gradient, x, y, axes)]);
    return reshape(result, keep ? kept : x.shape.filter((_, axis) => !axes.includes(axis)));
  };
}

export const sum = reduction("ReduceSum", (gradient, x) => expand(gradient, x.shape));

export const mean = reduction("ReduceMean", (gradient, { graph, shape }, _, axes) => {
  const size = countOf(axes.map((axis) => shape[axis]));
  const count = graph.node("Cast", [graph.integers([size])], [1], { to: TYPE_CODES.float32 });
  return expand(div(gradient, reshape(count, [])), shape);
});

/** Places that tie for the largest share its gradient equally. */
export const max = reduction("ReduceMax", (gradient, x, y, axes) => {
  const equal = x.graph.node("Equal", [x, y], x.shape, {}, "bool");
  const chosen = x.graph.node("Cast", [equal], x.shape, { to: TYPE_CODES.float32 });
  return mul(chosen, div(gradient, sum(chosen, axes, true)));
});
