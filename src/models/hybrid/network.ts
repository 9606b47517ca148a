import { type Graph, type Value, withGradient } from "../../neural/graph.ts";
import { type Lanes, laneInputs } from "../../neural/lanes.ts";
import { dense, dropout } from "../../neural/layers.ts";
import { biLstm, type Projection } from "../../neural/lstm.ts";
import { relu } from "../../neural/ops/activations.ts";
import { add, mul } from "../../neural/ops/arithmetic.ts";
import { matmul } from "../../neural/ops/matmul.ts";
import { pickRows } from "../../neural/ops/rows.ts";
import { asRows, concat, reshape, split } from "../../neural/ops/shaping.ts";
import { attend, finalStates } from "../../neural/sequence-pooling.ts";
import { type HybridSettings, PARAGRAPH_WIDTH } from "./settings.ts";
import { spell } from "./spelling.ts";

const TOWER = [128, 64, 32];
const FUSION_DROPOUT = 0.2;
const FUSION_UNITS = 32;

const widthOf = (x: Value) => x.shape.at(-1) as number;

/** `concat(parts) × matrix`, with a gradient for each part alone, so that none is computed for the frozen vectors. */
export function jointProduct(parts: readonly Value[], joined: Value, matrix: Value): Value {
  return withGradient(matmul(joined, matrix), [matrix, ...parts], (gradient) => [
    matmul(asRows(joined), asRows(gradient), { flipA: true }),
    ...split(matrix, 0, parts.map(widthOf)).map((rows) => matmul(gradient, rows, { flipB: true })),
  ]);
}

/** Projects each cell's word, given the embeddings of the batch's distinct words. */
function projection(embeddings: readonly Value[], { items }: Lanes, rate: number): Projection {
  if (!items.graph.training) {
    // With no dropout, a word projects alike wherever it stands, so once is enough.
    const joined = concat(embeddings, 1);
    return (matrix, bias) => pickRows(add(matmul(joined, matrix), bias), items);
  }
  const parts = embeddings.map((embedding) => dropout(asRows(pickRows(embedding, items)), rate));
  const joined = concat(parts, 1);
  return (matrix, bias) => reshape(add(jointProduct(parts, joined, matrix), bias), [...items.shape, widthOf(matrix)]);
}

/** Two inputs through one tower, merged by their product. */
export function siamese(first: Value, second: Value, name: string): Value {
  const tower = (input: Value) => TOWER.reduce((x, units, layer) => relu(dense(x, `${name}.${layer}`, units)), input);
  return mul(tower(first), tower(second));
}

/** Kumar et al.'s network, as one logit a post. `batchInputs` makes its inputs. */
export function hybridNetwork(graph: Graph, settings: HybridSettings, inputDropout = 0): Value {
  const { parts, tokens, units, alphabet, pictures } = settings;
  const size = graph.weights.words.shape as [number, number];
  const embeddings = [graph.lookup("words", size, graph.input("words.ids", ["words"], "int32"))];
  if (parts.includes("characters")) embeddings.push(spell(graph, [...alphabet].length));
  const width = embeddings.reduce((sum, embedding) => sum + widthOf(embedding), 0);

  const read = (field: string) => {
    const lanes = laneInputs(graph, field, tokens);
    const states = biLstm(projection(embeddings, lanes, inputDropout), width, lanes, field, units);
    return parts.includes("attention")
      ? attend(states, lanes, `${field}.attention`, units)
      : finalStates(states, lanes);
  };
  const paragraph = (name: string) => dropout(graph.input(name, ["batch", PARAGRAPH_WIDTH]), inputDropout);

  const components = [read("text")];
  if (parts.includes("title")) components.push(read("title"));
  if (parts.includes("text-siamese")) components.push(siamese(paragraph("post"), paragraph("description"), "siamese"));
  if (pictures) {
    const features = dropout(graph.input("picture", ["batch", pictures.width]), inputDropout);
    components.push(siamese(dense(features, "picture", PARAGRAPH_WIDTH), paragraph("description"), "visual"));
  }
  const fused = relu(dense(dropout(concat(components, 1), FUSION_DROPOUT), "fusion", FUSION_UNITS));
  return reshape(dense(fused, "output", 1), ["batch"]);
}
