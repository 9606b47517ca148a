import { NegativeSampling } from "./negative-sampling.ts";
import { seeded } from "./random.ts";
import { passOverTexts, type VectorOptions } from "./text-passes.ts";
import type { NumberedTexts } from "./token-corpus.ts";

const RATE = 0.08;
const INFERENCE_RATE = 0.1;
const INFERENCE_PASSES = 2;

/**
 * Le and Mikolov's paragraph vectors, as a distributed bag of words: each text's vector learns to predict its words.
 * Returns what inference needs, the words' output vectors, end to end.
 */
export function learnDoc2Vec(texts: NumberedTexts, options: VectorOptions): Float32Array {
  const { width, random } = options;
  const outputs = new Float32Array(texts.words.length * width);
  const paragraphs = new Float32Array(texts.starts.length * width).map(() => (2 * random() - 1) / Math.sqrt(width));
  const sampling = new NegativeSampling(outputs, texts.counts);
  const vector = new Float64Array(width);
  passOverTexts(texts, options, (words, text, left) => {
    vector.set(paragraphs.subarray(text * width, (text + 1) * width));
    for (const word of words) {
      if (sampling.keeps(word, random)) sampling.step(vector, vector, word, RATE * left, random, true);
    }
    paragraphs.set(vector, text * width);
  });
  return outputs;
}

/** Gives any text its paragraph vector. The result depends on the text's words alone. */
export class Doc2Vec {
  private readonly sampling: NegativeSampling;
  private readonly vector: Float64Array;

  constructor(outputs: Float32Array, counts: Uint32Array, width: number) {
    this.sampling = new NegativeSampling(outputs, counts);
    this.vector = new Float64Array(width);
  }

  /** The vector of a text, given as its words' numbers: zeros if there are none. */
  infer(words: readonly number[]): Float32Array {
    const { sampling, vector } = this;
    // Starting from zero, with the same draws for every text, is what makes inference repeatable.
    const random = seeded(0);
    vector.fill(0);
    for (let pass = 0; pass < INFERENCE_PASSES; pass++) {
      const rate = INFERENCE_RATE * (1 - pass / INFERENCE_PASSES);
      for (const word of words) {
        if (sampling.keeps(word, random)) sampling.step(vector, vector, word, rate, random, false);
      }
    }
    return new Float32Array(vector);
  }
}
