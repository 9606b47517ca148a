import { tensorData, type Weights } from "../model-file.ts";
import type { Scorer } from "../scorer.ts";
import { openBag } from "./bag.ts";
import { openConvolution } from "./convolution.ts";
import { emptySplit, type Split, splitText } from "./split.ts";

export interface FastSettings {
  /** Whether the bag also has runs of letters. */
  letters: boolean;
}

/** A text's score is the logistic function of `head · features + bag`. */
export interface FastModel {
  /** Reads a clean text, and returns its logit. */
  logit(text: string): number;
  /** Of the last text read: its words, and what the network found in it followed by a 1. */
  split: Split;
  features: Float32Array;
}

export const logistic = (logit: number): number => 1 / (1 + Math.exp(-logit));

function dot(weights: Float32Array, features: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < weights.length; at++) sum += weights[at] * features[at];
  return sum;
}

export function fastModel({ settings, tensors }: Weights<FastSettings>): FastModel {
  const split = emptySplit();
  const head = tensorData(tensors, "head.score", Float32Array);
  const features = new Float32Array(head.length).fill(1);
  const convolve = tensors.taps && openConvolution(tensors, features);
  const bag = tensors["bag.features"] && openBag(tensors, settings.letters);
  return {
    split,
    features,
    logit(text) {
      splitText(text, split);
      if (convolve) convolve(text, split);
      return dot(head, features) + (bag ? bag(text, split) : 0);
    },
  };
}

export function openFast(weights: Weights<FastSettings>): Scorer {
  const { logit, features } = fastModel(weights);
  const spread = weights.tensors["head.disagreement"] && tensorData(weights.tensors, "head.disagreement", Float32Array);
  return {
    reads: {},
    predict(posts) {
      const scores: number[] = [];
      const disagreements: number[] = [];
      for (const { text } of posts) {
        scores.push(logistic(logit(text)));
        if (spread) disagreements.push(dot(spread, features));
      }
      return spread ? { scores, disagreements } : { scores };
    },
  };
}
