import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { checkGradients, randomTensor } from "../../test/support/check-gradients.ts";
import { vector } from "../learn/safetensors.ts";
import { convolve } from "./convolution.ts";
import { gradients } from "./gradients.ts";
import { Graph, type Value } from "./graph.ts";
import { laneInputs, packLanes } from "./lanes.ts";
import { biLstm } from "./lstm.ts";
import { add } from "./ops/arithmetic.ts";
import { matmul } from "./ops/matmul.ts";
import { sum } from "./ops/reductions.ts";
import { moveRows, pickRows } from "./ops/rows.ts";
import { attend, finalStates } from "./sequence-pooling.ts";
import { openSession } from "./session.ts";

const ids = (...numbers: number[]) => vector(Int32Array.from(numbers));

describe("gradients agree with finite differences", () => {
  it("pickRows", () =>
    checkGradients({ x: randomTensor([4, 3]), ids: ids(2, 0, 2, 2, 3) }, ({ x, ids }) => pickRows(x, ids), {
      fixed: ["ids"],
    }));

  it("moveRows", () =>
    checkGradients(
      { x: randomTensor([3, 2]), from: ids(2, -1, -1, 0), to: ids(3, -1, 0) },
      ({ x, from, to }) => moveRows(x, { from, to }),
      { fixed: ["from", "to"] },
    ));

  it("convolve", () =>
    checkGradients({ x: randomTensor([5, 2]) }, ({ x }) => convolve(x, "layer", 3), { shapes: { x: ["length", 2] } }));

  const STEPS = 4;
  const packed = packLanes("text", [[0, 1, 2, 1], [2], [], [1, 0], [0, 2, 2]], STEPS);
  const shapes = Object.fromEntries(
    Object.keys(packed).map((name) => {
      const graph = new Graph();
      laneInputs(graph, "text", STEPS);
      return [name, graph.inputs.get(name).value.shape];
    }),
  );

  it.each([
    ["biLstm", (states: Value) => states],
    ["attend", (states, lanes) => attend(states, lanes, "attention", 3)],
    ["finalStates", finalStates],
  ])("%s", (_, pool) =>
    checkGradients(
      { x: randomTensor([3, 2]), ...packed },
      ({ x }, graph) => {
        const lanes = laneInputs(graph, "text", STEPS);
        return pool(
          biLstm((matrix, bias) => add(matmul(pickRows(x, lanes.items), matrix), bias), 2, lanes, "lstm", 2),
          lanes,
        );
      },
      { fixed: Object.keys(packed), shapes },
    ),
  );
});

it("loses none of a repeated row's gradient on two threads", async () => {
  const graph = new Graph();
  const x = graph.input("x", [2, 32]);
  const [gradient] = gradients(sum(pickRows(x, graph.input("ids", ["picks"], "int32"))), [x]);
  const session = await openSession({ gradient }, { threads: 2 });
  const found = await session.run({
    x: randomTensor([2, 32]),
    ids: vector(new Int32Array(200_000).map((_, at) => at % 2)),
  });
  await session.close();
  expect(new Set(found.gradient.data)).toEqual(new Set([100_000]));
});

it("packs every item once, in lanes that are more than half full", async () => {
  const property = fc.property(fc.array(fc.array(fc.nat(99), { maxLength: 7 }), { minLength: 1 }), (sequences) => {
    const { "a.items": items, "a.from": from, "a.to": to } = packLanes("a", sequences, 7);
    const cells = sequences.map((_, row) => [...from.data.subarray(7 * row, 7 * row + 7)].filter((cell) => cell >= 0));
    expect(cells.map((own) => own.map((cell) => items.data[cell]))).toEqual(sequences);
    expect(cells.flat().map((cell) => from.data[to.data[cell]])).toEqual(cells.flat());
    expect(items.shape[1]).toBeLessThanOrEqual(2 + (2 * sequences.flat().length) / 7);
  });
  await fc.assert(property, { seed: 1 });
});
