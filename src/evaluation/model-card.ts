import type { ModelFile } from "../models/model-file.ts";
import type { Evaluation } from "./evaluate.ts";

/** What `npm run cards` measures of a bundled model, and keeps in `weights/cards.json`. */
export interface CardFigures {
  trials: { data: string; evaluation: Evaluation }[];
  headlinesPerSecond: number;
  machine: string;
}

export interface ModelCard extends Partial<CardFigures> {
  id: string;
  kind: string;
  summary: string;
  bytes: number;
  /** How many distinct labelled posts it learnt from. */
  trainedOn: number;
  credits: readonly string[];
  limits: readonly string[];
}

const SUMMARIES: Record<string, string> = {
  fast: "The default: a small convolutional student of a RoBERTa teacher. It reads the headline alone, and runs wherever JavaScript does.",
  accurate:
    "A compact transformer, taught by the same teacher, for when each verdict matters. It reads the headline alone.",
  linear: "Grigorev's ensemble of linear models. It also reads the article, where there is one.",
  hybrid:
    "Kumar et al.'s BiLSTM with a Siamese net. It also reads the title and description. It has no visual net, for lack of labelled pictures.",
};

const BUNDLED_LIMITS = [
  "It learnt from tweets of US news publishers, 2015 to 2017, judged by crowd workers. Other outlets, years and tastes are judged by that standard.",
  "It measures teasing, not truth: a plain lie scores low, and an honest teaser high.",
  "English only. Other languages are declined, but a text of a word or two is scored.",
];

/** `figures` are those of the bundled models, by id; a model of the user's own has none. */
export function cardOf(file: ModelFile, bytes: number, trainedOn: number, figures?: CardFigures): ModelCard {
  const { id, kind, name, credits } = file;
  const summary = figures ? SUMMARIES[name] : `A ${kind} model.`;
  return { id, kind, summary, bytes, trainedOn, credits, limits: figures ? BUNDLED_LIMITS : [], ...figures };
}
