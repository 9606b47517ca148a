import { type Value, withGradient } from "../graph.ts";
import { add, exp, mul, sub, unary } from "./arithmetic.ts";
import { sum } from "./reductions.ts";

export const relu = unary("Relu", (gradient, _, y) => mul(gradient, y.graph.node("Sign", [y], y.shape)));

export const tanh = unary("Tanh", (gradient, _, y) => mul(gradient, sub(y.graph.scalar(1), mul(y, y))));

export const sigmoid = unary("Sigmoid", (gradient, _, y) => mul(gradient, sub(y, mul(y, y))));

/** log(1 + exp(x)), without overflow. */
export const softplus = unary("Softplus", (gradient, x) => mul(gradient, sigmoid(x)));

/** The exact GELU, by the error function. */
export const gelu = unary("Gelu", (gradient, x) => {
  const z = mul(x, Math.SQRT1_2);
  const bell = exp(sub(x.graph.scalar(Math.log(2 / Math.sqrt(Math.PI))), mul(z, z)));
  const twice = add(x.graph.node("Erf", [z], x.shape), mul(z, bell));
  return mul(gradient, mul(add(twice, 1), 0.5));
});

/** Over the last axis. */
export function softmax(x: Value): Value {
  const y = x.graph.node("Softmax", [x], x.shape);
  return withGradient(y, [x], (gradient) => [mul(y, sub(gradient, sum(mul(gradient, y), [-1], true)))]);
}

/** Over the last axis. */
export function logSoftmax(x: Value): Value {
  const y = x.graph.node("LogSoftmax", [x], x.shape);
  return withGradient(y, [x], (gradient) => [sub(gradient, mul(exp(y), sum(gradient, [-1], true)))]);
}

/** A softmax that gives no share to places where `mask`, which broadcasts to `x`, is 0 and not 1. */
export function maskedSoftmax(x: Value, mask: Value): Value {
  return softmax(add(x, mul(sub(mask, 1), 1e9)));
}
