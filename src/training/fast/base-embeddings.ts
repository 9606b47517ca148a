import type { Tensor } from "../../learn/safetensors.ts";
import { openTokeniser } from "../../models/encoder/tokeniser.ts";
import { tensorData } from "../../models/model-file.ts";
import { readBase } from "../encoder-base.ts";
import { pieceVocabulary } from "./piece-vocabulary.ts";

/** Shifts each column to a mean of 0, and scales the whole table to a spread of 1. */
function standardise(data: Float32Array, width: number): Float32Array {
  const means = new Float64Array(width);
  for (let at = 0; at < data.length; at++) means[at % width] += (data[at] * width) / data.length;
  const centred = data.map((value, at) => value - means[at % width]);
  const spread = Math.sqrt(centred.reduce((sum, value) => sum + value * value, 0) / data.length) || 1;
  return centred.map((value) => value / spread);
}

/** A vocabulary for these texts, and each piece's embedding in a pretrained encoder: a new word's is its parts' mean. */
export async function baseEmbeddings(source: string, texts: readonly string[], size: number) {
  const base = await readBase(source);
  const { width } = base.settings;
  const words = tensorData(base.tensors, "words", Float32Array);
  const description = JSON.parse(new TextDecoder().decode(tensorData(base.tensors, "tokeniser", Uint8Array)));
  const known = new Map<string, number>(Object.entries(description.model.vocab));
  const pieces = pieceVocabulary(texts, [...known.keys()], size);
  const tokenise = openTokeniser(base);
  const data = new Float32Array(pieces.length * width);
  for (const [row, piece] of pieces.entries()) {
    const id = known.get(piece);
    const parts = id === undefined ? tokenise(piece).subarray(1, -1) : [id];
    for (const part of parts)
      for (let at = 0; at < width; at++) data[row * width + at] += words[part * width + at] / parts.length;
  }
  const embeddings: Tensor = { shape: [pieces.length, width], data: standardise(data, width) };
  return { pieces, embeddings };
}
