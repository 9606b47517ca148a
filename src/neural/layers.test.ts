import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { largestGap } from "../../test/support/largest-gap.ts";
import type { Tensors } from "../learn/safetensors.ts";
import { Graph } from "./graph.ts";
import { dense, dropout, layerNorm } from "./layers.ts";
import { Learner } from "./learner.ts";
import { binaryCrossEntropy, crossEntropy } from "./losses.ts";
import { gelu, maskedSoftmax } from "./ops/activations.ts";
import { add } from "./ops/arithmetic.ts";
import { mean, sum } from "./ops/reductions.ts";
import { adadelta, adamW } from "./optimisers.ts";
import { openSession } from "./session.ts";

function reference(group: string): Tensors {
  const tensors = JSON.parse(readFileSync(new URL("fixtures/pytorch.json", import.meta.url), "utf8"))[group];
  for (const name in tensors)
    tensors[name].data = (name === "ids" ? Int32Array : Float32Array).from(tensors[name].data);
  return tensors;
}

function network(graph: Graph) {
  const rows = graph.lookup("table", [3, 6], graph.input("ids", ["batch", 2], "int32"));
  const lookup = add(graph.input("x", ["batch", 6]), sum(rows, [1]));
  const normed = layerNorm(lookup, "norm", 1e-5);
  const logits = dense(gelu(normed), "out", 4);
  const targets = graph.input("targets", ["batch", 4]);
  return {
    ...{ lookup, layerNorm: normed, gelu: gelu(normed), dense: logits },
    maskedSoftmax: maskedSoftmax(logits, graph.input("mask", ["batch", 4])),
    crossEntropy: crossEntropy(logits, targets),
    binaryCrossEntropy: binaryCrossEntropy(logits, targets),
  };
}

function expectClose(found: Tensors, expected: Tensors) {
  expect(Object.keys(found).sort()).toEqual(Object.keys(expected).sort());
  for (const name in expected) expect(largestGap(found[name].data, expected[name].data), name).toBeLessThan(2e-5);
}

describe.each([undefined, "web"] as const)("on the runtime %s", (runtime) => {
  it("layers and losses give PyTorch's results", async () => {
    const session = await openSession(network(new Graph(reference("start"))), { threads: 1, runtime });
    expectClose(await session.run(reference("batch")), reference("forward"));
  });

  it.each([
    ["adamW", 0.1, { optimiser: adamW({ decay: 0.1 }) }],
    ["adadelta", 1, { optimiser: adadelta() }],
    ["clipped", 0.1, { optimiser: adamW({ decay: 0.1 }), clip: 0.5, frozen: (name: string) => name === "table" }],
  ])("five %s steps give PyTorch's weights", async (name, rate, settings) => {
    const weights = reference("start");
    const loss = (graph: Graph) => mean(network(graph).crossEntropy);
    const learner = new Learner({ weights, loss, seed: 1, threads: 2, runtime, ...settings });
    for (let step = 1; step <= 5; step++) await learner.step(reference("batch"), step, rate);
    expectClose(weights, reference(name));
  });
});

it("dropout drops its share, keeps the mean, differs between layers and is off in scoring", async () => {
  const x = new Graph({}, { training: { seed: 1 } }).input("x", ["count"]);
  const session = await openSession({ a: dropout(x, 0.25), b: dropout(x, 0.25) }, { threads: 1 });
  const { a, b } = await session.run({ x: { shape: [40_000], data: new Float32Array(40_000).fill(3) } });
  expect(new Set(a.data)).toEqual(new Set([0, 4]));
  expect(a.data.filter((value) => value === 0).length / 40_000).toBeCloseTo(0.25, 1.7);
  expect(a.data.filter((value, at) => value + b.data[at] === 0).length / 40_000).toBeCloseTo(0.0625, 2);
  const scored = new Graph().input("x", [3]);
  expect(dropout(scored, 0.25)).toBe(scored);
});
