import type { Random } from "./random.ts";

/** Words more frequent than this share of the text are thinned out, as in word2vec. */
const COMMON_SHARE = 1e-3;
const DRAWS_A_WORD = 16;

const SIGMOID_REACH = 8;
const SIGMOID_STEPS = 64;
const SIGMOIDS = Float32Array.from(
  { length: 2 * SIGMOID_REACH * SIGMOID_STEPS + 1 },
  (_, at) => 1 / (1 + Math.exp(SIGMOID_REACH - at / SIGMOID_STEPS)),
);

function sigmoid(value: number): number {
  if (value >= SIGMOID_REACH) return 1;
  return value > -SIGMOID_REACH ? SIGMOIDS[((value + SIGMOID_REACH) * SIGMOID_STEPS + 0.5) | 0] : 0;
}

/** word2vec's objective, which word and paragraph vectors share. `outputs` has a vector for each word, end to end. */
export class NegativeSampling {
  private readonly draws: Int32Array;
  private readonly keepChances: Float32Array;
  private readonly outputs: Float32Array;

  constructor(outputs: Float32Array, counts: Uint32Array) {
    this.outputs = outputs;
    const total = counts.reduce((sum, count) => sum + count, 0);
    this.keepChances = Float32Array.from(counts, (count) => {
      const rarity = (COMMON_SHARE * total) / count;
      return Math.sqrt(rarity) + rarity;
    });
    // The power 0.75 by square roots, which unlike `**` round alike in every engine.
    const weights = Float64Array.from(counts, (count) => Math.sqrt(count * Math.sqrt(count)));
    this.draws = new Int32Array(counts.length * DRAWS_A_WORD);
    const perWeight = this.draws.length / weights.reduce((sum, weight) => sum + weight, 0);
    let reached = 0;
    weights.forEach((weight, word) => {
      const start = Math.round(reached);
      reached += weight * perWeight;
      this.draws.fill(word, start, Math.round(reached));
    });
  }

  /** Whether this occurrence of a word takes part. */
  keeps(word: number, random: Random): boolean {
    const chance = this.keepChances[word];
    return chance >= 1 || random() < chance;
  }

  private draw(random: Random): number {
    return this.draws[(random() * this.draws.length) | 0];
  }

  /**
   * One step towards `vector` predicting `word` and not three sampled words. The change that `vector` needs is added
   * to `change`, which may be `vector` itself. The four rows are spelled out so that each loop passes over them once.
   */
  step(vector: Float64Array, change: Float64Array, word: number, rate: number, random: Random, learns: boolean): void {
    const { outputs } = this;
    const width = vector.length | 0;
    const own = (word * width) | 0;
    const a = (this.draw(random) * width) | 0;
    const b = (this.draw(random) * width) | 0;
    const c = (this.draw(random) * width) | 0;
    let dotOwn = 0;
    let dotA = 0;
    let dotB = 0;
    let dotC = 0;
    for (let at = 0; at < width; at++) {
      const x = vector[at];
      dotOwn += x * outputs[(own + at) | 0];
      dotA += x * outputs[(a + at) | 0];
      dotB += x * outputs[(b + at) | 0];
      dotC += x * outputs[(c + at) | 0];
    }
    const pull = rate * (1 - sigmoid(dotOwn));
    const pushA = a === own ? 0 : rate * sigmoid(dotA);
    const pushB = b === own ? 0 : rate * sigmoid(dotB);
    const pushC = c === own ? 0 : rate * sigmoid(dotC);
    for (let at = 0; at < width; at++) {
      const x = vector[at];
      const ofOwn = outputs[(own + at) | 0];
      const ofA = outputs[(a + at) | 0];
      const ofB = outputs[(b + at) | 0];
      const ofC = outputs[(c + at) | 0];
      change[at] += pull * ofOwn - pushA * ofA - (pushB * ofB + pushC * ofC);
      if (!learns) continue;
      outputs[(a + at) | 0] = ofA - pushA * x;
      outputs[(b + at) | 0] = ofB - pushB * x;
      outputs[(c + at) | 0] = ofC - pushC * x;
      outputs[(own + at) | 0] = ofOwn + pull * x;
    }
  }
}
