import { describe, expect, it } from "vitest";
import { checkGradients, randomTensor } from "../../test/support/check-gradients.ts";
import { gradients } from "./gradients.ts";
import { Graph, type Value, withGradient } from "./graph.ts";
import { dense, dropout, layerNorm } from "./layers.ts";
import { binaryCrossEntropy, crossEntropy } from "./losses.ts";
import { gelu, logSoftmax, maskedSoftmax, relu, sigmoid, softmax, softplus, tanh } from "./ops/activations.ts";
import { abs, add, div, exp, log, mul, neg, sqrt, sub } from "./ops/arithmetic.ts";
import { matmul } from "./ops/matmul.ts";
import { max, mean, sum } from "./ops/reductions.ts";
import { asRows, concat, detach, expand, reshape, slice, split, sumTo, transpose } from "./ops/shaping.ts";

const positive = (x: Value) => add(mul(x, x), 0.5);

const OF_ONE: Record<string, (x: Value) => Value> = {
  ...{ neg, exp, abs, relu, tanh, sigmoid, softplus, gelu, softmax, logSoftmax, asRows, sum, mean, max },
  log: (x) => log(positive(x)),
  sqrt: (x) => sqrt(positive(x)),
  "sum of one axis": (x) => sum(x, [1]),
  "mean of named axes": (x) => mean(x, [0, 1], true),
  "max of the last axis": (x) => max(x, [-1]),
  "max with ties": (x) => max(concat([x, x], -1), [-1]),
  reshape: (x) => reshape(x, ["length", 2, "batch", 2]),
  transpose: (x) => transpose(x, [1, 2, 0]),
  "slice of a named axis": (x) => slice(x, 1, 1, 2),
  split: (x) => split(x, -1, [2, 2]).reduce((a, b) => mul(a, b)),
  "split with a part unused": (x) => add(split(x, -1, [1, 3])[0], x),
  expand: (x) => expand(sum(x, [1], true), x.shape),
  sumTo: (x) => sumTo(x, ["length", 1]),
  dense: (x) => dense(x, "layer", 3),
  "a shared layer": (x) => dense(tanh(dense(x, "layer", 4)), "layer", 4),
  layerNorm: (x) => layerNorm(x, "norm", 1e-5),
  "a running sum by Scan": (x) => {
    const running = (of: Value, backwards: number) => {
      const start = mul(sum(of, [0]), 0);
      const body = x.graph.body([start.shape, start.shape], ([total, next]) => Array(2).fill(add(total, mul(next, 2))));
      const directions = { scan_input_directions: [backwards], scan_output_directions: [backwards] };
      const attributes = { body, num_scan_inputs: 1, ...directions };
      return x.graph.nodeOfMany("Scan", [start, of], [start.shape, of.shape], attributes)[1];
    };
    return withGradient(running(x, 0), [x], (gradient) => [running(gradient, 1)]);
  },
  dropout: (x) => dropout(x, 0.4),
};

const OF_TWO: [string, number[], number[], (a: Value, b: Value) => Value][] = [
  ["add", [2, 3], [3], add],
  ["sub", [2, 1], [2, 3], sub],
  ["mul", [2, 1, 3], [4, 1], mul],
  ["div", [2, 3], [1, 3], (a, b) => div(a, positive(b))],
  ["concat", [2, 3], [2, 1], (a, b) => concat([a, b, a], -1)],
  ["matmul", [2, 3], [3, 4], (a, b) => matmul(a, b)],
  ["matmul by one matrix", [2, 2, 3], [3, 4], (a, b) => matmul(a, b)],
  ["matmul that broadcasts", [2, 2, 2, 3], [2, 1, 3, 4], (a, b) => matmul(a, b, { factor: 0.5 })],
  ["matmul, first flipped", [2, 3, 2], [2, 3, 4], (a, b) => matmul(a, b, { flipA: true })],
  ["matmul, second flipped", [2, 2, 3], [2, 4, 3], (a, b) => matmul(a, b, { flipB: true })],
  ["matmul, both flipped", [3, 2], [4, 3], (a, b) => matmul(a, b, { flipA: true, flipB: true })],
  ["crossEntropy", [2, 4], [2, 4], crossEntropy],
  ["binaryCrossEntropy", [5], [5], binaryCrossEntropy],
];

describe("gradients agree with finite differences", () => {
  it.each(Object.keys(OF_ONE))("%s", (name) =>
    checkGradients({ x: randomTensor([2, 3, 4]) }, ({ x }) => OF_ONE[name](x), {
      shapes: { x: ["batch", "length", 4] },
    }),
  );

  it.each(OF_TWO)("%s", (_, first, second, operation) =>
    checkGradients({ a: randomTensor(first), b: randomTensor(second, 2) }, ({ a, b }) => operation(a, b)),
  );

  it("maskedSoftmax", () =>
    checkGradients(
      { x: randomTensor([2, 3]), mask: { shape: [2, 3], data: Float32Array.of(1, 1, 0, 1, 1, 1) } },
      ({ x, mask }) => maskedSoftmax(x, mask),
      { fixed: ["mask"] },
    ));
});

it("the check fails a wrong gradient", async () => {
  const wrong = ({ x }: Record<string, Value>) => withGradient(exp(x), [x], (gradient) => [gradient]);
  await expect(checkGradients({ x: randomTensor([3]) }, wrong)).rejects.toThrow("x[0]");
});

it("no gradient passes a detached value", () => {
  const x = new Graph().input("x", [3]);
  expect(gradients(sum(detach(x)), [x])).toEqual([undefined]);
});
