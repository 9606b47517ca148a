import { BaitmeterError } from "../error.ts";
import type { Kind, Weights } from "./model-file.ts";
import type { Scorer, ScorerOptions } from "./scorer.ts";

type Opener = (weights: Weights<never>, options: ScorerOptions) => Scorer | Promise<Scorer>;

/** A kind's code is loaded only when a model of that kind is opened. */
const OPENERS: Partial<Record<Kind, () => Promise<Opener>>> = {
  encoder: async () => (await import("./encoder/scorer.ts")).openEncoderScorer,
  fast: async () => (await import("./fast/scorer.ts")).openFast,
  hybrid: async () => (await import("./hybrid/scorer.ts")).openHybrid,
  linear: async () => (await import("./linear/scorer.ts")).openLinear,
};

/** Whether a kind of model runs on ONNX Runtime, whose calls block the thread that makes them. */
export const isNeural = (kind: Kind): boolean => kind === "hybrid" || kind === "encoder";

export async function openScorer(weights: Weights, options: ScorerOptions): Promise<Scorer> {
  const load = Object.hasOwn(OPENERS, weights.kind) && OPENERS[weights.kind];
  if (!load) throw new BaitmeterError(`This release knows no model of the kind "${weights.kind}": upgrade baitmeter.`);
  return (await load())(weights as Weights<never>, options);
}
