import { type Random, seeded, shuffle } from "../../learn/random.ts";
import { type Tensors, vector } from "../../learn/safetensors.ts";
import { batchInputs } from "../../models/hybrid/batch-inputs.ts";
import type { Features } from "../../models/hybrid/features.ts";
import { hybridNetwork } from "../../models/hybrid/network.ts";
import { openPredictor } from "../../models/hybrid/predictor.ts";
import type { HybridSettings } from "../../models/hybrid/settings.ts";
import { binaryCrossEntropy } from "../../neural/losses.ts";
import { mean } from "../../neural/ops/reductions.ts";
import { adadelta } from "../../neural/optimisers.ts";
import { trainNetwork } from "../../neural/train-network.ts";
import { hashStep } from "../../text/hash.ts";
import type { TrainingOptions } from "../trainer.ts";

/** A post with the score that the network should give it. */
export interface Lesson {
  features: Features;
  target: number;
}

export interface FitPlan {
  stage: string;
  settings: HybridSettings;
  /** The word and paragraph vectors, which training leaves as they are. */
  vectors: Tensors;
  fitting: readonly Lesson[];
  /** These choose the epoch that is kept. Without any, it is the last. */
  tuning: readonly Lesson[];
  /** Stands for all the lessons, so that a run resumes only its own checkpoint. */
  identity: string;
  epochs: number;
  batch: number;
  rate: number;
  dropout: number;
}

/** The share of posts that are shown without their article, so that the network also learns bare headlines. */
const BARE_SHARE = 0.25;
/** The share that keep their title and lose the rest, as in a table with two text columns. */
const TITLE_ONLY_SHARE = 0.15;
/**
 * With Zeiler's ε of 1e-6, gradients as small as this network's get plain, slow descent. A smaller ε lets them be
 * normalised, and the rate makes up for the smaller steps that it starts with.
 */
const ADADELTA = { epsilon: 1e-9, rate: 40 };
/** The weights that are measured and kept are a running average over about this many epochs. */
const AVERAGED_EPOCHS = 1.5;
/** Longer runs, which small data gets, measure their tuning error only this many times. */
const MOST_ROUNDS = 30;

const bare = ({ text }: Features): Features => ({ text, title: [] });

function partlyHidden(features: Features, random: Random): Features {
  const draw = random();
  if (draw < BARE_SHARE) return bare(features);
  return draw < BARE_SHARE + TITLE_ONLY_SHARE ? { text: features.text, title: features.title } : features;
}

/** The mean squared error over the lessons as they are and as bare headlines. */
async function tuningError({ settings, tuning }: FitPlan, weights: Tensors, threads: number): Promise<number> {
  const posts = tuning.map(({ features }) => features);
  const withArticles = posts.some(({ title, description, picture }) => title.length > 0 || description || picture);
  const predictor = await openPredictor(settings, weights, { threads });
  const scores = await predictor.predict(withArticles ? [...posts, ...posts.map(bare)] : posts);
  await predictor.close();
  return scores.reduce((sum, score, at) => sum + (score - tuning[at % tuning.length].target) ** 2, 0) / scores.length;
}

/** Trains one network, and returns its learnt weights after the number of epochs that gave the least tuning error. */
export async function fitHybrid(plan: FitPlan, { seed, threads, progress }: TrainingOptions) {
  const { stage, settings, vectors, fitting, tuning, epochs, batch, rate, dropout } = plan;
  const random = seeded(seed);
  const steps = Math.ceil(fitting.length / batch);
  const passes = Array.from({ length: epochs }, () => {
    const order = shuffle([...fitting], random);
    // Even batches, because Adadelta would take a full step on a last batch of a few posts.
    const edge = (step: number) => Math.round((step * order.length) / steps);
    return Array.from({ length: steps }, (_, step) => order.slice(edge(step), edge(step + 1)));
  });
  const span = Math.ceil(epochs / MOST_ROUNDS);
  const rounds = Array.from({ length: Math.ceil(epochs / span) }, (_, at) =>
    passes.slice(at * span, (at + 1) * span).flat(),
  );
  const inputs = batchInputs(settings, vectors);
  const { weights, errors } = await trainNetwork<Lesson[]>({
    ...{ stage, seed, threads, progress, rounds },
    identity: [plan.identity, settings, tuning.length, batch, rate, dropout],
    weights: { ...vectors },
    frozen: (weight) => weight === "words",
    loss: (graph) =>
      mean(binaryCrossEntropy(hybridNetwork(graph, settings, dropout), graph.input("targets", ["batch"]))),
    feed(lessons, step) {
      const hiding = seeded(hashStep(~seed, step));
      return {
        ...inputs(lessons.map(({ features }) => partlyHidden(features, hiding))),
        targets: vector(Float32Array.from(lessons, ({ target }) => target)),
      };
    },
    optimiser: adadelta({ epsilon: ADADELTA.epsilon }),
    rate: () => rate * ADADELTA.rate,
    averaging: { every: 2, keep: 1 - 2 / Math.max(2, steps * AVERAGED_EPOCHS) },
    error: tuning.length > 0 ? (weights) => tuningError(plan, weights, threads) : undefined,
  });
  const error = Math.min(...errors);
  return {
    weights: Object.fromEntries(Object.entries(weights).filter(([name]) => !Object.hasOwn(vectors, name))),
    error,
    epochs: errors.length > 0 ? Math.min(epochs, (errors.indexOf(error) + 1) * span) : epochs,
  };
}
