import { NegativeSampling } from "./negative-sampling.ts";
import { seeded } from "./random.ts";
import { passOverTexts, type VectorOptions } from "./text-passes.ts";
import type { NumberedTexts } from "./token-corpus.ts";
import { VectorRows } from "./vector-rows.ts";

const RATE = 0.05;
const INFERENCE_RATE = 0.1;
const INFERENCE_PASSES = 3;

/**
 * Le and Mikolov's paragraph vectors, as a distributed bag of words: each text's vector learns to predict its words.
 * Returns what inference needs, the words' output vectors, end to end.
 */
export function learnDoc2Vec(texts: NumberedTexts, options: VectorOptions): Float32Array {
  const { width, random } = options;
  const count = texts.words.length;
  const rows = new VectorRows(count + texts.starts.length, width);
  for (let text = 0; text < texts.starts.length - 1; text++) {
    const row = rows.row(count + text);
    for (let at = 0; at < width; at++) row[at] = (2 * random() - 1) / Math.sqrt(width);
  }
  const sampling = new NegativeSampling(rows, texts.counts);
  passOverTexts(texts, options, (words, text, left) => {
    const vector = rows.at(count + text);
    for (const word of words) {
      if (!sampling.keeps(word, random)) continue;
      sampling.draw(random);
      sampling.contrast(vector, word, RATE * left);
      rows.kernels.descend(vector, vector);
    }
  });
  return rows.copy(0, count);
}

/** Gives any text its paragraph vector. The result depends on the text's words alone. */
export class Doc2Vec {
  private readonly rows: VectorRows;
  private readonly sampling: NegativeSampling;
  private readonly vector: Float32Array;

  constructor(
    outputs: Float32Array,
    private readonly counts: Uint32Array,
    width: number,
  ) {
    this.rows = new VectorRows(counts.length + 1, width);
    for (let word = 0; word < counts.length; word++) {
      this.rows.row(word).set(outputs.subarray(word * width, (word + 1) * width));
    }
    this.sampling = new NegativeSampling(this.rows, counts);
    this.vector = this.rows.row(counts.length);
  }

  /** The vector of a text, given as its words' numbers: zeros if there are none. The next call overwrites it. */
  infer(words: readonly number[]): Float32Array {
    const { rows, sampling } = this;
    const vector = rows.at(this.counts.length);
    // Starting from zero, with the same draws for every text, is what makes inference repeatable.
    const random = seeded(0);
    this.vector.fill(0);
    for (let pass = 0; pass < INFERENCE_PASSES; pass++) {
      const rate = INFERENCE_RATE * (1 - pass / INFERENCE_PASSES);
      for (const word of words) {
        if (!sampling.keeps(word, random)) continue;
        sampling.draw(random);
        sampling.contrast(vector, word, rate);
        rows.kernels.descendFrozen(vector, vector);
      }
    }
    return this.vector;
  }
}
