import type { Random } from "./random.ts";
import { GROUP, type VectorRows } from "./vector-rows.ts";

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

/** word2vec's objective, which word and paragraph vectors share. Row `n` of `rows` is word `n`'s output vector. */
export class NegativeSampling {
  private readonly draws: Int32Array;
  private readonly keepChances: Float32Array;

  constructor(
    private readonly rows: VectorRows,
    counts: Uint32Array,
  ) {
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

  /** Replaces the `count` oldest of the five sampled words. */
  draw(random: Random, count = GROUP - 1): void {
    const { rows, draws } = this;
    const { group } = rows;
    for (let at = 1; at < GROUP; at++) {
      group[at] = at + count < GROUP ? group[at + count] : rows.at(draws[(random() * draws.length) | 0]);
    }
  }

  /** Readies one step that makes `vector` predict `word` and not the sampled words. `descend` then takes it. */
  contrast(vector: number, word: number, rate: number): void {
    const { group, values, kernels } = this.rows;
    group[0] = this.rows.at(word);
    kernels.dots(vector);
    values[0] = rate * (1 - sigmoid(values[0]));
    for (let at = 1; at < GROUP; at++) values[at] = group[at] === group[0] ? 0 : -rate * sigmoid(values[at]);
  }
}
