import { NegativeSampling } from "./negative-sampling.ts";
import { passOverTexts, type VectorOptions } from "./text-passes.ts";
import type { NumberedTexts } from "./token-corpus.ts";

const RATE = 0.06;
const WINDOW = 5;

/**
 * Mikolov et al.'s continuous bag of words: a vector of `width` numbers for each of `texts.words`, end to end.
 * A word is predicted from four others: its two neighbours, and one drawn from the rest of the window on each side.
 */
export function learnCbow(texts: NumberedTexts, options: VectorOptions): Float32Array {
  const { width, random } = options;
  const count = texts.words.length;
  // Two more rows stand for what is before a text and what is after it.
  const inputs = new Float32Array((count + 2) * width).map(() => (2 * random() - 1) / width);
  const sampling = new NegativeSampling(new Float32Array(count * width), texts.counts);
  const context = new Float64Array(width);
  const change = new Float64Array(width);
  // Nearer words are drawn more often, as word2vec's shrinking window has it.
  const reach = () => 2 + Math.floor(random() * random() * (WINDOW - 1));

  function learn(word: number, rate: number, a: number, b: number, c: number, d: number): void {
    const [rows, mean, step] = [inputs, context, change];
    for (let at = 0; at < mean.length; at++) {
      mean[at] = (rows[(a + at) | 0] + rows[(b + at) | 0] + (rows[(c + at) | 0] + rows[(d + at) | 0])) * 0.25;
    }
    sampling.step(mean, step.fill(0), word, rate, random, true);
    for (let at = 0; at < step.length; at++) {
      const by = step[at];
      rows[(a + at) | 0] += by;
      rows[(b + at) | 0] += by;
      rows[(c + at) | 0] += by;
      rows[(d + at) | 0] += by;
    }
  }

  passOverTexts(texts, options, (words, _text, left) => {
    const kept = words.filter((word) => sampling.keeps(word, random));
    const row = (at: number) => (at < 0 ? count : at < kept.length ? kept[at] : count + 1) * width;
    for (let at = 0; at < kept.length; at++) {
      learn(kept[at], RATE * left, row(at - reach()), row(at - 1), row(at + 1), row(at + reach()));
    }
  });
  return inputs.subarray(0, count * width);
}
