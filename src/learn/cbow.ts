import { NegativeSampling } from "./negative-sampling.ts";
import { passOverTexts, type VectorOptions } from "./text-passes.ts";
import type { NumberedTexts } from "./token-corpus.ts";
import { VectorRows } from "./vector-rows.ts";

const RATE = 0.05;

export interface CbowOptions extends VectorOptions {
  /** The most words on each side that predict a word. */
  window: number;
}

/** Mikolov et al.'s continuous bag of words: a vector of `width` numbers for each of `texts.words`, end to end. */
export function learnCbow(texts: NumberedTexts, options: CbowOptions): Float32Array {
  const { width, window, random } = options;
  const count = texts.words.length;
  const rows = new VectorRows(2 * count + 2, width);
  for (let word = 0; word < count; word++) {
    const row = rows.row(count + word);
    for (let at = 0; at < width; at++) row[at] = (2 * random() - 1) / width;
  }
  const sampling = new NegativeSampling(rows, texts.counts);
  const { mix, descend } = rows.kernels;
  const context = rows.at(2 * count);
  const error = rows.at(2 * count + 1);
  const kept: number[] = [];
  sampling.draw(random);

  passOverTexts(texts, options, (words, _text, left) => {
    let length = 0;
    for (const word of words) if (sampling.keeps(word, random)) kept[length++] = word;
    if (length < 2) return;
    for (let centre = 0; centre < length; centre++) {
      const reach = 1 + Math.floor(random() * window);
      const first = Math.max(0, centre - reach);
      const last = Math.min(length - 1, centre + reach);
      for (let at = first, keep = 0; at <= last; at++) {
        if (at === centre) continue;
        mix(context, keep, rows.at(count + kept[at]), 1 / (last - first));
        keep = 1;
      }
      // A sampled word serves five steps in a row: fetching its vector from memory costs more than the arithmetic.
      sampling.draw(random, 1);
      sampling.contrast(context, kept[centre], RATE * left);
      mix(error, 0, error, 0);
      descend(context, error);
      for (let at = first; at <= last; at++) if (at !== centre) mix(rows.at(count + kept[at]), 1, error, 1);
    }
  });
  return rows.copy(count, count);
}
