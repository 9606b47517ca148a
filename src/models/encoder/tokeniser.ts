import { Tokenizer } from "@huggingface/tokenizers";
import { type Tensors, vector } from "../../learn/safetensors.ts";
import { tensorData, type Weights } from "../model-file.ts";
import type { EncoderSettings } from "./settings.ts";

export type Tokeniser = (text: string) => Int32Array;

/** The tensor that holds a Hugging Face `tokenizer.json` in a model file. */
export function tokeniserTensor(description: { added_tokens?: { special?: boolean }[] }): Tensors {
  // Without this, "<s>" or "[SEP]" in a headline would be read as the marker of that name.
  const added_tokens = description.added_tokens?.filter((token) => !token.special) ?? [];
  return { tokeniser: vector(new TextEncoder().encode(JSON.stringify({ ...description, added_tokens }))) };
}

/** Turns a text into ids between the start and end markers. A long text keeps its beginning. */
export function openTokeniser({ tensors, settings }: Weights<EncoderSettings>): Tokeniser {
  const description = JSON.parse(new TextDecoder().decode(tensorData(tensors, "tokeniser", Uint8Array)));
  const tokenizer = new Tokenizer(description, {});
  // No token is longer, and splitting one endless word takes more than linear time.
  const characters = settings.tokens * 16;
  return (text) => {
    const { ids } = tokenizer.encode(text.slice(0, characters));
    if (ids.length > settings.tokens) ids.splice(settings.tokens - 1, ids.length - settings.tokens);
    return Int32Array.from(ids);
  };
}

/** The network's inputs for these texts' ids, padded to the longest. */
export function tokenBatch(texts: readonly Int32Array[]): Tensors {
  const length = Math.max(...texts.map((text) => text.length));
  const shape = [texts.length, length];
  const ids = new Int32Array(texts.length * length).fill(-1);
  for (const [row, text] of texts.entries()) ids.set(text, row * length);
  return {
    ids: { shape, data: ids },
    places: { shape: [length], data: new Int32Array(length).map((_, place) => place) },
    mask: { shape, data: new Float32Array(ids).map((id) => Number(id >= 0)) },
  };
}
