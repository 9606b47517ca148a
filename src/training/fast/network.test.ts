import * as fc from "fast-check";
import { expect, test } from "vitest";
import { gaussian, seeded } from "../../learn/random.ts";
import { MARKERS } from "../../models/fast/pieces.ts";
import { fastModel } from "../../models/fast/scorer.ts";
import { Graph } from "../../neural/graph.ts";
import { openSession } from "../../neural/session.ts";
import { batchOf, outputsOf, paddedLength } from "./network.ts";
import { piecesOf, pieceVocabulary } from "./piece-vocabulary.ts";
import { shipNetwork } from "./train-convolution.ts";

const pieces = [...MARKERS, "a", "b", "ab", "!", "##a", "##b", "##ba"];

test("a word is cut into the longest pieces, and a sign that is not known is marked so", () => {
  const [ids] = piecesOf(["abbab! aéa ?"], pieces);
  expect(Array.from(ids, (id) => pieces[id]).join(" ")).toBe("[CLS] ab ##ba ##b ! a ##a [UNK] [SEP]");
});

test("the vocabulary keeps the markers and letters, and gives a common word a piece of its own", () => {
  expect(pieceVocabulary(Array(5).fill("abba"), pieces, 8)).toEqual([...MARKERS, "a", "b", "##a", "##b", "abba"]);
});

test("the packed convolution in JavaScript gives what the network gives on ONNX Runtime", async () => {
  const random = seeded(1);
  const data = new Float32Array(pieces.length * 6).map(() => 8 * gaussian(random));
  const weights = { base: { shape: [pieces.length, 6], data } };
  outputsOf(new Graph(weights, { training: { seed: 1 } }), 4);
  const { logit } = fastModel(await shipNetwork(weights, pieces, 1));
  const text = fc.stringMatching(/^[ab!?][ab!? ]{0,40}$/);
  const property = fc.property(fc.array(text, { minLength: 1, maxLength: 4 }), async (texts) => {
    const ids = piecesOf(texts, pieces);
    const session = await openSession(outputsOf(new Graph(weights), paddedLength(ids)), { threads: 1 });
    const expected = (await session.run(batchOf(ids))).logit.data;
    await session.close();
    for (const [at, one] of texts.entries()) expect(logit(one)).toBeCloseTo(expected[at], 4);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});
