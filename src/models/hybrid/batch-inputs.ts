import { type Tensor, type Tensors, vector } from "../../learn/safetensors.ts";
import { packLanes } from "../../neural/lanes.ts";
import type { Features } from "./features.ts";
import { type HybridSettings, PARAGRAPH_WIDTH, usesDescription } from "./settings.ts";
import { spellingInputs } from "./spelling.ts";
import { vectorKey } from "./tokens.ts";
import { wordIds } from "./word-table.ts";

/** Turns some posts into the inputs of `hybridNetwork`. */
export type BatchInputs = (posts: readonly Features[]) => Tensors;

function stack(vectors: readonly (Float32Array | undefined)[], width: number): Tensor {
  const data = new Float32Array(vectors.length * width);
  for (const [row, numbers] of vectors.entries()) if (numbers) data.set(numbers, row * width);
  return { shape: [vectors.length, width], data };
}

export function batchInputs({ parts, tokens, alphabet, pictures }: HybridSettings, tensors: Tensors): BatchInputs {
  const ids = wordIds(tensors, "words");
  const letters = new Map([...alphabet].map((letter, id) => [letter.codePointAt(0) as number, id]));
  return (posts) => {
    // The empty word keeps every tensor from being empty.
    const distinct = new Map([["", 0]]);
    const number = (token: string) => distinct.getOrInsert(token, distinct.size);
    const lanes = (field: "text" | "title") =>
      packLanes(
        field,
        posts.map((post) => post[field].map(number)),
        tokens,
      );
    const stacked = (field: "post" | "description" | "picture", width: number) => ({
      [field]: stack(
        posts.map((post) => post[field]),
        width,
      ),
    });
    const sequences = { ...lanes("text"), ...(parts.includes("title") && lanes("title")) };
    const words = [...distinct.keys()];
    return {
      ...sequences,
      "words.ids": vector(Int32Array.from(words, (word) => ids.get(vectorKey(word)) ?? -1)),
      ...(parts.includes("characters") && spellingInputs(words, letters)),
      ...(parts.includes("text-siamese") && stacked("post", PARAGRAPH_WIDTH)),
      ...(usesDescription(parts) && stacked("description", PARAGRAPH_WIDTH)),
      ...(pictures && stacked("picture", pictures.width)),
    };
  };
}
