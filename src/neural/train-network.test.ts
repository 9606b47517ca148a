import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it, vi } from "vitest";
import { seeded } from "../learn/random.ts";
import { normal } from "./initialisers.ts";
import { dense, dropout } from "./layers.ts";
import { lengthBuckets } from "./length-buckets.ts";
import { binaryCrossEntropy } from "./losses.ts";
import { tanh } from "./ops/activations.ts";
import { mean, sum } from "./ops/reductions.ts";
import { adamW } from "./optimisers.ts";
import { type NetworkTraining, trainNetwork } from "./train-network.ts";

const cache = mkdtempSync(join(tmpdir(), "baitmeter-fit-"));
vi.stubEnv("BAITMETER_CACHE", cache);
afterAll(() => rmSync(cache, { recursive: true }));

/** Rows of one to four ids, whose label is whether id 3 is among them. */
const draw = seeded(5);
const ROWS = Array.from({ length: 96 }, (_, row) =>
  Array.from({ length: 1 + (row % 4) }, () => Math.floor(draw() * 8)),
);

function task(changes: Partial<NetworkTraining<number[]>> = {}): NetworkTraining<number[]> {
  const random = seeded(1);
  const lengths = ROWS.map((row) => row.length);
  return {
    ...{
      stage: "toy",
      identity: [ROWS],
      weights: {},
      seed: 1,
      threads: 1,
      optimiser: adamW(),
      clip: 1,
      rate: () => 0.05,
    },
    rounds: Array.from({ length: 8 }, () => lengthBuckets(lengths, 10, random)),
    loss(graph) {
      const words = graph.lookup("words", [9, 6], graph.input("ids", ["batch", "length"], "int32"), normal(0.1));
      const logits = dense(dropout(tanh(sum(words, [1])), 0.1), "out", 1);
      return mean(binaryCrossEntropy(logits, graph.input("targets", ["batch", 1])));
    },
    feed(rows) {
      const length = Math.max(...rows.map((row) => lengths[row]));
      const ids = rows.flatMap((row) => Array.from({ length }, (_, at) => ROWS[row][at] ?? -1));
      return {
        ids: { shape: [rows.length, length], data: Int32Array.from(ids) },
        targets: { shape: [rows.length, 1], data: Float32Array.from(rows, (row) => Number(ROWS[row].includes(3))) },
      };
    },
    progress: { step() {}, note() {} },
    ...changes,
  };
}

async function mistakes(weights: NetworkTraining<never>["weights"]): Promise<number> {
  const [words, out, bias] = ["words", "out.weight", "out.bias"].map((name) => weights[name].data as Float32Array);
  const logit = (row: number[]) =>
    out.reduce(
      (total, factor, at) => total + factor * Math.tanh(row.reduce((x, id) => x + words[id * 6 + at], 0)),
      bias[0],
    );
  return ROWS.filter((row) => logit(row) > 0 !== row.includes(3)).length;
}

it("learns a task, the same way for a seed whatever the threads", async () => {
  const { weights } = await trainNetwork(task());
  expect(await mistakes(weights)).toBe(0);
  expect((await trainNetwork(task({ threads: 2 }))).weights).toEqual(weights);
  expect((await trainNetwork(task({ seed: 2 }))).weights).not.toEqual(weights);
});

it("leaves frozen weights and unused rows as they began", async () => {
  const start = (await trainNetwork(task({ rate: () => 0 }))).weights;
  const { weights } = await trainNetwork(task({ frozen: (name) => name === "out.weight" }));
  expect(weights["out.weight"]).toEqual(start["out.weight"]);
  expect(weights.words.data.slice(48)).toEqual(start.words.data.slice(48));
  expect(weights.words.data.slice(0, 48)).not.toEqual(start.words.data.slice(0, 48));
});

it("keeps the weights of the least error, and stops when patience runs out", async () => {
  const seen: unknown[] = [];
  const error = async (weights: object) => [3, 1, 2, 4, 0][seen.push(structuredClone(weights)) - 1];
  const { weights, errors } = await trainNetwork(task({ error, patience: 2 }));
  expect(errors).toEqual([3, 1, 2, 4]);
  expect(weights).toEqual(seen[1]);
});

it("resumes an interrupted run to the very same weights, and only for the same data", async () => {
  const settings = { error: mistakes, averaging: { every: 2, keep: 0.8 }, checkpointSeconds: 0 };
  const whole = await trainNetwork(task(settings));
  const steps: number[] = [];
  const stop = (_: string, done: number) => {
    if (done === 25) throw new Error("killed");
  };
  const progress = { step: (_: string, done: number) => void steps.push(done), note() {} };
  await expect(trainNetwork(task({ ...settings, progress: { step: stop, note() {} } }))).rejects.toThrow("killed");
  await trainNetwork(task({ progress, identity: ["other data"] }));
  expect(steps.splice(0)[0]).toBe(1);
  expect(await trainNetwork(task({ ...settings, progress }))).toEqual(whole);
  expect(steps[0]).toBe(26);
  expect(readdirSync(join(cache, "checkpoints"))).toEqual([]);
});

it("says when training diverges", async () => {
  await expect(trainNetwork(task({ rate: () => 1e38 }))).rejects.toThrow(
    /diverged at step \d+: lower the learning rate/,
  );
});
