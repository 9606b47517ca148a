import { BaitmeterError } from "../error.ts";
import { seeded, shuffle } from "../learn/random.ts";
import type { Tensors } from "../learn/safetensors.ts";
import { LEVELS } from "../models/encoder/levels.ts";
import { encode, levelLogits, type NetworkOptions } from "../models/encoder/network.ts";
import { openEncoder } from "../models/encoder/scorer.ts";
import type { EncoderSettings } from "../models/encoder/settings.ts";
import { openTokeniser, tokenBatch } from "../models/encoder/tokeniser.ts";
import type { Weights } from "../models/model-file.ts";
import { mergeAdapters } from "../neural/adapter.ts";
import type { Graph, Value } from "../neural/graph.ts";
import { crossEntropy } from "../neural/losses.ts";
import { softmax } from "../neural/ops/activations.ts";
import { add, mul, sub } from "../neural/ops/arithmetic.ts";
import { mean, sum } from "../neural/ops/reductions.ts";
import { adamW } from "../neural/optimisers.ts";
import { trainNetwork, warmThenFall } from "../neural/train-network.ts";
import type { Example } from "../post.ts";
import { calibratedHead, scoreError } from "./encoder-head.ts";
import { calibrate, quantiseEncoder } from "./encoder-quantise.ts";
import { encoderRounds, encoderRows, type Row } from "./encoder-rows.ts";
import type { TrainingOptions } from "./trainer.ts";
import { FEWEST_TO_CALIBRATE } from "./tuning-slice.ts";

export interface EncoderOptions {
  epochs: number;
  batch: number;
  /** The peak learning rate. Without it, one that suits the base's width and the kind of training. */
  rate?: number;
  dropout: number;
  /** Learns adapters of this rank, and leaves the base's matrices as they are until the end. */
  adapters?: number;
  /** How many of the lowest layers do not learn. */
  freeze: number;
  /** Keeps 32-bit arithmetic and weights. */
  floats?: boolean;
  cased?: boolean;
}

const CALIBRATION_TEXTS = 128;

/** What the score's squared error counts for in the loss, beside the levels' cross-entropy. */
const SCORE_WEIGHT = 4;

function lossOf(graph: Graph, logits: Value): Value {
  const shares = graph.input("shares", ["batch", LEVELS.length]);
  const levels = graph.constant({ shape: [LEVELS.length], data: Float32Array.from(LEVELS) });
  const miss = sum(mul(sub(softmax(logits), shares), levels), [-1]);
  return mean(add(crossEntropy(logits, shares), mul(mul(miss, miss), SCORE_WEIGHT)));
}

function feed(rows: readonly Row[]): Tensors {
  const data = Float32Array.from(rows.flatMap(({ shares }) => shares));
  return { ...tokenBatch(rows.map(({ ids }) => ids)), shares: { shape: [rows.length, LEVELS.length], data } };
}

/** Fine-tunes a pretrained encoder on people's labels, and on a teacher's `lessons` by normalised text. */
export async function trainEncoder(
  base: Weights<EncoderSettings>,
  examples: readonly Example[],
  options: EncoderOptions & TrainingOptions,
  lessons: ReadonlyMap<string, readonly number[]> = new Map(),
): Promise<Weights<EncoderSettings>> {
  const { epochs, batch, dropout, adapters, freeze, floats, cased, seed, threads, progress } = options;
  if (freeze > base.settings.layers) {
    throw new BaitmeterError(`The base has only ${base.settings.layers} layers: freeze no more than those.`);
  }
  const judged = examples.filter(({ label }) => (label.judgements?.length ?? 0) > 1).length;
  const settings = { ...base.settings, cased, disagreement: judged > examples.length / 2 };
  const rows = encoderRows(examples, lessons, openTokeniser(base), options);
  const random = seeded(seed);
  const sample = shuffle([...rows.labelled], random).slice(0, CALIBRATION_TEXTS);
  const sampleIds = sample.map(({ ids }) => ids);
  const smoothing = floats ? {} : await calibrate(base, sampleIds, { threads });

  const layerOf = (weight: string) => Number.parseInt(weight, 10);
  const rank: NetworkOptions["rank"] = (matrix) => (layerOf(matrix) < freeze ? 0 : (adapters ?? 0));
  function frozen(weight: string): boolean {
    if (/^head\.|\.(down|up)$/.test(weight)) return false;
    if (adapters || weight in smoothing) return true;
    if (!Number.isNaN(layerOf(weight))) return layerOf(weight) < freeze;
    // A few thousand posts would move only some words, and part them from their neighbours.
    return freeze > 0 || rows.taught.length === 0;
  }
  async function heldOut(tensors: Tensors): Promise<number[][]> {
    const encoder = await openEncoder(
      { ...base, tensors },
      { threads, rank: (matrix) => tensors[`${matrix}.down`]?.shape[1] },
    );
    return encoder.shares(rows.tuning.map(({ ids }) => ids)).finally(encoder.close);
  }
  const wanted = rows.tuning.map(({ shares }) => shares);
  const error = async (tensors: Tensors) => scoreError(await heldOut(tensors), wanted);

  const rate = options.rate ?? (adapters ? 3e-4 : settings.width > 512 ? 3e-5 : 1e-4);
  const trained = await trainNetwork({
    ...{
      stage: "encoder",
      seed,
      threads,
      progress,
      feed,
      frozen,
      clip: 1,
      optimiser: adamW(),
      rate: warmThenFall(rate),
    },
    identity: [
      [settings, epochs, batch, rate, dropout, adapters, freeze, floats],
      ...Object.values(base.tensors).map(({ data }) => data),
      ...Object.values(rows).flatMap((part: Row[]) => part.flatMap(({ ids, shares }) => [ids, shares])),
    ],
    weights: { ...base.tensors, ...smoothing },
    rounds: encoderRounds(rows, epochs, batch, random),
    loss: (graph) => lossOf(graph, levelLogits(encode(graph, settings, { dropout, rank }))),
    // What starts from nothing has further to go.
    pace: (weight) => (/^head\.|\.up$/.test(weight) ? 3 : 1),
    error: rows.tuning.length > 0 ? error : undefined,
  });
  const merged = await mergeAdapters(trained.weights);
  const tensors = floats ? merged : await quantiseEncoder(merged);
  if (wanted.length >= FEWEST_TO_CALIBRATE)
    Object.assign(tensors, calibratedHead(tensors, await heldOut(tensors), wanted));
  if (wanted.length > 0) progress.note(`encoder: tuning error ${(await error(tensors)).toFixed(5)} as saved`);
  return { kind: "encoder", settings, tensors };
}
