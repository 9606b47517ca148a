import { type Tensors, vector } from "../../learn/safetensors.ts";
import { quantiseTable } from "../../neural/tables.ts";
import { tensorData } from "../model-file.ts";

/** The first `words.length` of some vectors in eight bits, with the words that name them. */
export function wordTable(name: string, words: readonly string[], width: number, vectors: Float32Array): Tensors {
  return {
    ...quantiseTable(name, { shape: [words.length, width], data: vectors.subarray(0, words.length * width) }),
    [`${name}.names`]: vector(new TextEncoder().encode(words.map((word) => `${word}\n`).join(""))),
  };
}

/** Each word's row in a `wordTable`. */
export function wordIds(tensors: Tensors, name: string): Map<string, number> {
  const words = new TextDecoder().decode(tensorData(tensors, `${name}.names`, Uint8Array)).split("\n");
  return new Map(words.slice(0, -1).map((word, id) => [word, id]));
}
