import { readFile } from "node:fs/promises";
import { BaitmeterError, messageOf } from "../error.ts";
import type { Tensor, Tensors } from "../learn/safetensors.ts";
import type { EncoderSettings } from "../models/encoder/settings.ts";
import { tokeniserTensor } from "../models/encoder/tokeniser.ts";
import type { Weights } from "../models/model-file.ts";
import { pretrainedFile } from "../neural/pretrained-file.ts";
import { readTensors } from "../neural/read-tensors.ts";

const FAMILIES = ["bert", "roberta", "xlm-roberta"];

/** Room for the hundred words that models read. */
const MOST_TOKENS = 160;

/** Our name for each part of a layer, and those of `transformers` that it is made from. */
const MATRICES = {
  attend: ["attention.self.query", "attention.self.key", "attention.self.value"],
  mix: ["attention.output.dense"],
  widen: ["intermediate.dense"],
  narrow: ["output.dense"],
};
const NORMS = { mixed: "attention.output.LayerNorm", end: "output.LayerNorm" };

async function readJson(source: string, name: string) {
  const path = await pretrainedFile(source, name);
  try {
    return JSON.parse(await readFile(path, "utf8"));
  } catch (error) {
    throw new BaitmeterError(`${path} is not readable JSON (${messageOf(error)}): replace it with a whole copy.`);
  }
}

/** Matrices of shape [outputs, inputs], side by side as one of shape [inputs, all outputs]. */
function joinFlipped(parts: readonly Tensor<Float32Array>[]): Tensor {
  const [outputs, inputs] = parts[0].shape;
  const total = outputs * parts.length;
  const joined = new Float32Array(inputs * total);
  parts.forEach(({ data }, part) => {
    for (let output = 0; output < outputs; output++) {
      for (let at = 0; at < inputs; at++) joined[at * total + part * outputs + output] = data[output * inputs + at];
    }
  });
  return { shape: [inputs, total], data: joined };
}

/** The weights by their names in a bare encoder, whichever head and release of `transformers` saved them. */
async function readWeights(source: string): Promise<(name: string) => Tensor<Float32Array>> {
  const { tensors } = await readTensors(await pretrainedFile(source, "model.safetensors"));
  const bare = (name: string) =>
    name
      .replace(/^(bert|roberta)\./, "")
      .replace(/\.gamma$/, ".weight")
      .replace(/\.beta$/, ".bias");
  const named = new Map(Object.entries(tensors).map(([name, tensor]) => [bare(name), tensor]));
  return (name) => {
    const tensor = named.get(name);
    if (tensor?.data instanceof Float32Array) return tensor as Tensor<Float32Array>;
    throw new BaitmeterError(`${source} has no floating-point tensor ${name}: name a whole, unquantised encoder.`);
  };
}

/** A pretrained encoder from a Hugging Face name or folder, in our layout and without a head. */
export async function readBase(source: string): Promise<Weights<EncoderSettings>> {
  const config = await readJson(source, "config.json");
  const { model_type: family, hidden_act: activation = "gelu", position_embedding_type: placing = "absolute" } = config;
  if (!FAMILIES.includes(family)) {
    throw new BaitmeterError(`${source} is of the type "${family}": name a base of the type ${FAMILIES.join(", ")}.`);
  }
  if (activation !== "gelu" || placing !== "absolute") {
    throw new BaitmeterError(
      `${source} uses ${activation} and ${placing} positions: name a base with gelu and absolute positions.`,
    );
  }
  const tensors: Tensors = tokeniserTensor(await readJson(source, "tokenizer.json"));
  const weight = await readWeights(source);
  const copyNorm = (ours: string, theirs: string) => {
    for (const part of ["weight", "bias"]) tensors[`${ours}.${part}`] = weight(`${theirs}.${part}`);
  };

  tensors.words = weight("embeddings.word_embeddings.weight");
  const [vocabulary, width] = tensors.words.shape;
  const places = weight("embeddings.position_embeddings.weight");
  // RoBERTa counts places from just after the padding token's id.
  const first = family === "bert" ? 0 : (config.pad_token_id ?? 1) + 1;
  const tokens = Math.min(MOST_TOKENS, places.shape[0] - first);
  // Every token is of the first segment, so that segment's vector is folded into the places'.
  const segment = weight("embeddings.token_type_embeddings.weight").data;
  const used = places.data.subarray(first * width, (first + tokens) * width);
  tensors.places = { shape: [tokens, width], data: used.map((value, at) => value + segment[at % width]) };
  copyNorm("start", "embeddings.LayerNorm");

  const { num_hidden_layers: layers, num_attention_heads: heads, intermediate_size: inner } = config;
  for (let layer = 0; layer < layers; layer++) {
    const prefix = `encoder.layer.${layer}`;
    for (const [ours, theirs] of Object.entries(NORMS)) copyNorm(`${layer}.${ours}`, `${prefix}.${theirs}`);
    for (const [ours, parts] of Object.entries(MATRICES)) {
      tensors[`${layer}.${ours}.weight`] = joinFlipped(parts.map((part) => weight(`${prefix}.${part}.weight`)));
      const bias = Float32Array.from(parts.flatMap((part) => [...weight(`${prefix}.${part}.bias`).data]));
      tensors[`${layer}.${ours}.bias`] = { shape: [bias.length], data: bias };
    }
  }
  const epsilon = config.layer_norm_eps ?? 1e-12;
  return { kind: "encoder", settings: { layers, width, heads, inner, vocabulary, tokens, epsilon }, tensors };
}
