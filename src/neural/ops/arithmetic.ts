import { type Value, withGradient } from "../graph.ts";
import { broadcast } from "../shape.ts";
import { sumTo } from "./shaping.ts";

type Slopes = (gradient: Value, a: Value, b: Value, y: Value) => [Value, Value];

function binary(operator: string, slopes: Slopes): (a: Value, b: Value | number) => Value {
  return (a, other) => {
    const b = typeof other === "number" ? a.graph.scalar(other) : other;
    const y = a.graph.node(operator, [a, b], broadcast(a.shape, b.shape));
    return withGradient(y, [a, b], (gradient) => {
      const [toA, toB] = slopes(gradient, a, b, y);
      return [sumTo(toA, a.shape), sumTo(toB, b.shape)];
    });
  };
}

/** An operation on each number, from its ONNX operator and the gradient of its input `x` given its result `y`. */
export function unary(operator: string, slope: (gradient: Value, x: Value, y: Value) => Value): (x: Value) => Value {
  return (x) => {
    const y = x.graph.node(operator, [x], x.shape);
    return withGradient(y, [x], (gradient) => [slope(gradient, x, y)]);
  };
}

export const add = binary("Add", (gradient) => [gradient, gradient]);
export const sub = binary("Sub", (gradient) => [gradient, neg(gradient)]);
export const mul = binary("Mul", (gradient, a, b) => [mul(gradient, b), mul(gradient, a)]);
export const div = binary("Div", (gradient, _, b, y) => [div(gradient, b), neg(div(mul(gradient, y), b))]);

export const neg = unary("Neg", (gradient) => neg(gradient));
export const exp = unary("Exp", (gradient, _, y) => mul(gradient, y));
export const log = unary("Log", (gradient, x) => div(gradient, x));
export const sqrt = unary("Sqrt", (gradient, _, y) => div(gradient, mul(y, 2)));
export const abs = unary("Abs", (gradient, x) => mul(gradient, x.graph.node("Sign", [x], x.shape)));
