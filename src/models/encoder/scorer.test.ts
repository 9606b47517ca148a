import { join } from "node:path";
import { expect, it } from "vitest";
import { randomTensor } from "../../../test/support/check-gradients.ts";
import { largestGap } from "../../../test/support/largest-gap.ts";
import { Graph } from "../../neural/graph.ts";
import { softmax } from "../../neural/ops/activations.ts";
import { openSession } from "../../neural/session.ts";
import { readBase } from "../../training/encoder-base.ts";
import { calibrate, quantiseEncoder } from "../../training/encoder-quantise.ts";
import { meanOf } from "./levels.ts";
import { encode, levelLogits } from "./network.ts";
import { openEncoder } from "./scorer.ts";
import { openTokeniser, tokenBatch } from "./tokeniser.ts";

const floats = await readBase(join(import.meta.dirname, "../../training/fixtures/encoders/bert"));
Object.assign(floats.tensors, { "head.weight": randomTensor([16, 4]), "head.bias": randomTensor([4], 2) });
const WORDS = "the quick brown fox jumps over a lazy dog wow".split(" ");
const texts = Array.from({ length: 200 }, (_, at) => WORDS.filter((_, word) => ((at * 37) >> word) & 1).join(" ")).map(
  openTokeniser(floats),
);
const smoothing = await calibrate(floats, texts, { threads: 1 });
const bytes = { ...floats, tensors: await quantiseEncoder({ ...floats.tensors, ...smoothing }) };

async function scores(model: typeof floats, options = {}): Promise<number[]> {
  return (await (await openEncoder(model, { threads: 1, ...options })).shares(texts)).map(meanOf);
}

it("scores with the head that training uses", async () => {
  const shares = softmax(levelLogits(encode(new Graph(floats.tensors), floats.settings)));
  const expected = await (await openSession({ shares }, { threads: 1 })).run(tokenBatch([texts[7]]));
  const [found] = await (await openEncoder(floats, { threads: 1 })).shares([texts[7]]);
  expect(largestGap(found, expected.shares.data)).toBeLessThan(1e-5);
});

it.each([
  ["32", floats],
  ["8", bytes],
])("in %s bits, gives a text the very same score alone and on two threads", async (_, model) => {
  const together = await scores(model);
  const encoder = await openEncoder(model, { threads: 1 });
  const alone = [];
  for (const text of texts) alone.push(meanOf((await encoder.shares([text]))[0]));
  expect(alone).toEqual(together);
  expect(await scores(model, { threads: 2 })).toEqual(together);
});

it("agrees with the web runtime, and nearly with itself in eight bits", async () => {
  const exact = await scores(floats);
  expect(largestGap(await scores(floats, { runtime: "web" }), exact)).toBeLessThan(0.001);
  expect(bytes.tensors["0.widen.weight"].data).toBeInstanceOf(Int8Array);
  expect(largestGap(await scores(bytes), exact)).toBeLessThan(0.03);
});
