import { describe, expect, it } from "vitest";
import { checkGradients, randomTensor } from "../../../test/support/check-gradients.ts";
import { backboneWeights, noise } from "../../../test/support/made-up-weights.ts";
import { type Tensors, vector } from "../../learn/safetensors.ts";
import { Graph, type Value } from "../../neural/graph.ts";
import { laneInputs } from "../../neural/lanes.ts";
import { biLstm } from "../../neural/lstm.ts";
import { add } from "../../neural/ops/arithmetic.ts";
import { matmul } from "../../neural/ops/matmul.ts";
import { moveRows, pickRows } from "../../neural/ops/rows.ts";
import { concat } from "../../neural/ops/shaping.ts";
import { PICTURE_NETWORKS } from "../../neural/picture-networks.ts";
import { attend, finalStates } from "../../neural/sequence-pooling.ts";
import { openSession } from "../../neural/session.ts";
import { batchInputs } from "./batch-inputs.ts";
import pytorch from "./fixtures/pytorch.json" with { type: "json" };
import { hybridNetwork, jointProduct, siamese } from "./network.ts";
import { PARTS } from "./settings.ts";
import { spell } from "./spelling.ts";

const SETTINGS = { parts: PARTS, tokens: 6, units: 5, alphabet: "abcdeinorstw", pictures: { width: 7, checksum: "" } };
const POSTS = [
  ["cats won't believe internationalisation !", "cats are"],
  ["a", ""],
  ["are cats 😱", "! won't cats are a"],
];

/** Every weight of the network, with the values that the script gave PyTorch. */
function madeUpWeights(): Tensors {
  const graph = new Graph({ words: noise("words", [4, 6]) }, { training: { seed: 1 } });
  hybridNetwork(graph, SETTINGS);
  const entries = Object.entries(graph.weights).map(([name, { shape }]) => [
    name,
    noise(name, shape, Math.sqrt(6 / shape[0])),
  ]);
  return { ...Object.fromEntries(entries), "words.names": vector(new TextEncoder().encode("cats\nwon't\nare\n!\n")) };
}

const weights = madeUpWeights();
const split = (text: string) => text.split(" ").filter(Boolean);
const batch = {
  ...batchInputs(SETTINGS, weights)(POSTS.map(([text, title]) => ({ text: split(text), title: split(title) }))),
  post: noise("post", [3, 300]),
  description: noise("description", [3, 300]),
  picture: noise("picture", [3, 7]),
};

async function compute(output: Value, inputs: Tensors = batch): Promise<number[]> {
  const session = await openSession({ output }, { threads: 1 });
  const { data } = (await session.run(inputs)).output;
  await session.close();
  return [...data];
}

function expectClose(found: number[], expected: number[]): void {
  const size = Math.max(...expected.map(Math.abs));
  expect(found).toHaveLength(expected.length);
  expect(Math.max(...found.map((value, at) => Math.abs(value - expected[at]))) / size).toBeLessThan(2e-5);
}

describe("agrees with PyTorch", () => {
  const graph = new Graph(weights);
  const spelled = spell(graph, SETTINGS.alphabet.length);
  const words = concat([graph.lookup("words", [4, 6], graph.input("words.ids", ["words"], "int32")), spelled], 1);
  const lanes = laneInputs(graph, "text", 6);
  const states = biLstm(
    (matrix, bias) => pickRows(add(matmul(words, matrix), bias), lanes.items),
    38,
    lanes,
    "text",
    5,
  );
  const paragraph = (name: string) => graph.input(name, ["batch", 300]);

  it("on the character convolutions", async () => {
    // The empty word comes first, and then the first post's five.
    expectClose((await compute(spelled)).slice(32, 6 * 32), pytorch.layers.spelling);
  });

  it.each([
    ["states", moveRows(states, lanes.unpack)],
    ["finalStates", finalStates(states, lanes)],
    ["attention", attend(states, lanes, "text.attention", 5)],
    ["siamese", siamese(paragraph("post"), paragraph("description"), "siamese")],
    ["network", hybridNetwork(graph, SETTINGS)],
  ] as const)("on %s", async (name, output) => {
    expectClose(await compute(output), pytorch.layers[name]);
  });

  it.each(Object.entries(pytorch.backbones))("on %s", async (name, { side, shapes, features }) => {
    const picture = noise("picture", [1, 3, side, side]);
    const output = PICTURE_NETWORKS.get(name)(new Graph(backboneWeights(shapes)).input("picture", picture.shape));
    const found = await compute(output, { picture });
    expect(output.shape).toEqual([1, found.length]);
    expectClose(
      found.filter((_, at) => at % 16 === 0),
      features,
    );
  });
});

it("has a gradient of the joint product that agrees with finite differences", () =>
  checkGradients(
    { a: randomTensor([3, 4]), b: randomTensor([3, 2], 2), matrix: randomTensor([6, 5], 3) },
    ({ a, b, matrix }) => jointProduct([a, b], concat([a, b], 1), matrix),
  ));
