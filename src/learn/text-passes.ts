import { type Random, range, shuffle } from "./random.ts";
import type { NumberedTexts } from "./token-corpus.ts";

/** What learning word vectors and learning paragraph vectors are both told. */
export interface VectorOptions {
  width: number;
  epochs: number;
  random: Random;
  onProgress?(done: number, total: number): void;
}

const TEXTS_A_REPORT = 4096;

/** Visits every text once an epoch, in a new order each time. `left` falls from 1 towards 0, for the learning rate. */
export function passOverTexts(
  { tokens, starts }: NumberedTexts,
  { epochs, random, onProgress }: VectorOptions,
  visit: (words: Int32Array, text: number, left: number) => void,
): void {
  const order = range(starts.length - 1);
  const total = epochs * order.length;
  let done = 0;
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const text of shuffle(order, random)) {
      if (done % TEXTS_A_REPORT === 0) onProgress?.(done, total);
      visit(tokens.subarray(starts[text], starts[text + 1]), text, 1 - done++ / total);
    }
  }
  onProgress?.(total, total);
}
