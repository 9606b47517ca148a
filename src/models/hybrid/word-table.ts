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

/** Scales a vector in place so that its numbers have the given root mean square. Zeros stay zeros. */
export function rescale(numbers: Float32Array, size: number): Float32Array {
  let squares = 0;
  for (let at = 0; at < numbers.length; at++) squares += numbers[at] * numbers[at];
  const factor = squares && size * Math.sqrt(numbers.length / squares);
  for (let at = 0; at < numbers.length; at++) numbers[at] *= factor;
  return numbers;
}
