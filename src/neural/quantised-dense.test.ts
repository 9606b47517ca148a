import { expect, it } from "vitest";
import { randomTensor } from "../../test/support/check-gradients.ts";
import type { Tensor, Tensors } from "../learn/safetensors.ts";
import { adapter, mergeAdapters } from "./adapter.ts";
import { gradients } from "./gradients.ts";
import { Graph } from "./graph.ts";
import { dense } from "./layers.ts";
import { add, mul } from "./ops/arithmetic.ts";
import { sum } from "./ops/reductions.ts";
import { quantiseDense, quantisedDense, smoothingFor } from "./quantised-dense.ts";
import { openSession } from "./session.ts";

/** Input 0 is a hundred times the others and has small weights, as some are in real transformers. */
const x = randomTensor([12, 64]);
x.data.set(x.data.map((value, at) => (at % 64 === 0 ? 100 * value : value)));
const matrix = randomTensor([64, 32], 2);
matrix.data.set(matrix.data.subarray(0, 32).map((value) => value / 50));
const largest = new Float32Array(64).fill(2).fill(200, 0, 1);
const WEIGHTS = { "a.weight": matrix, "a.bias": randomTensor([32], 3), "a.smoothing": smoothingFor(matrix, largest) };

async function run(layer: typeof quantisedDense, weights: Tensors, input: Tensor = x, runtime?: "web") {
  const y = layer(new Graph(weights).input("x", ["rows", 64]), "a", 32);
  return (await (await openSession({ y }, { threads: 1, runtime })).run({ x: input })).y.data;
}

function relativeError(found: Float32Array, exact: Float32Array): number {
  return Math.hypot(...found.map((value, at) => value - exact[at])) / Math.hypot(...exact);
}

it("is close to floats despite an outsize input, thanks to smoothing", async () => {
  const exact = await run(dense, WEIGHTS);
  const unsmoothed = { ...WEIGHTS, "a.smoothing": { shape: [64], data: new Float32Array(64).fill(1) } };
  expect(relativeError(await run(quantisedDense, WEIGHTS), exact)).toBeLessThan(0.02);
  expect(relativeError(await run(quantisedDense, unsmoothed), exact)).toBeGreaterThan(0.1);
});

it("stores weights that cannot saturate and give the same results on both runtimes", async () => {
  const stored = { ...WEIGHTS, ...(await quantiseDense(WEIGHTS, "a")) };
  expect(Math.max(...Array.from(stored["a.weight"].data, Math.abs))).toBe(63);
  const found = await run(quantisedDense, stored);
  expect(found).toEqual(await run(quantisedDense, WEIGHTS));
  expect(relativeError(await run(quantisedDense, stored, x, "web"), found)).toBeLessThan(1e-6);
});

it("gives a row the same result alone, and a row of zeros the bias", async () => {
  const alone = await run(quantisedDense, WEIGHTS, { shape: [1, 64], data: x.data.subarray(64, 128) });
  expect(alone).toEqual((await run(quantisedDense, WEIGHTS)).subarray(32, 64));
  expect(await run(quantisedDense, WEIGHTS, { shape: [1, 64], data: new Float32Array(64) })).toEqual(
    WEIGHTS["a.bias"].data,
  );
});

it("has nearly the gradients of floats", async () => {
  const [exact, found] = await Promise.all(
    [dense, quantisedDense].map(async (layer) => {
      const graph = new Graph(WEIGHTS, { training: { seed: 1, frozen: (name) => name === "a.smoothing" } });
      const input = graph.input("x", [12, 64]);
      const loss = sum(mul(layer(input, "a", 32), graph.constant(randomTensor([12, 32], 4))));
      const all = gradients(loss, [input, graph.weight("a.weight", [64, 32]), graph.weight("a.bias", [32])]);
      return Object.values(await (await openSession({ ...all }, { threads: 1 })).run({ x }));
    }),
  );
  for (const at of [0, 1, 2]) expect(relativeError(found[at].data, exact[at].data)).toBeLessThan(0.02);
});

it("a merged adapter gives what it gave beside its layer", async () => {
  const weights = { ...WEIGHTS, "a.down": randomTensor([64, 2], 5), "a.up": randomTensor([2, 32], 6) };
  const beside = await run((input) => add(dense(input, "a", 32), adapter(input, "a", 32, 2)), weights);
  const merged = await mergeAdapters(weights);
  expect(Object.keys(merged)).toEqual(Object.keys(WEIGHTS));
  expect(relativeError(await run(dense, merged), beside)).toBeLessThan(1e-5);
});
