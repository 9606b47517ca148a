import { rm } from "node:fs/promises";
import { type Tensors, vector } from "../../learn/safetensors.ts";
import type { HybridSettings } from "../../models/hybrid/settings.ts";
import type { Weights } from "../../models/model-file.ts";
import { keyOf } from "../../neural/train-network.ts";
import type { Example } from "../../post.ts";
import { cacheFolder } from "../../system/cache-folder.ts";
import type { TrainingOptions } from "../trainer.ts";
import { cachedTensors } from "./cached-tensors.ts";
import { type FitPlan, fitHybrid } from "./fit.ts";
import { type HybridInputs, type InputChoices, prepareHybrid } from "./inputs.ts";

/** The settings that a search may choose: each one's default, and then the others that it tries. */
export const CANDIDATES = {
  dropout: [0.3, 0.1, 0.5],
  rate: [1, 0.5, 2],
  units: [64, 32, 128],
} as const;

type Tunable = Record<keyof typeof CANDIDATES, number>;

export interface NetworkChoices extends Partial<Tunable> {
  /** What the network learns to predict: the mean judgement, or the class as in the paper. */
  target: "mean" | "class";
  batch: number;
  /** Without it, `EPOCHS`, or more where the data is too small to give `FEWEST_STEPS` in those. */
  epochs?: number;
  /** Tries other values of the tunable settings that are not given, one setting at a time. */
  search?: boolean;
  /** Trains again on all the data, with the settings and the number of epochs that the split chose. */
  refit?: boolean;
}

export const DEFAULTS = { tokens: 30, vocabulary: 60_000, vectorWidth: 128, backbone: "vgg19", batch: 256 };
export const EPOCHS = 10;
const FEWEST_STEPS = 150;

/** Trains one network after another. Each is kept on disk until `forget`, so that a killed search loses only one. */
function runs(inputs: HybridInputs, choices: NetworkChoices, options: TrainingOptions) {
  const { vectors, identity, settings } = inputs;
  const { target, batch } = choices;
  const folder = `checkpoints/${keyOf([identity, settings, target, batch, options.seed])}`;
  return {
    async train(stage: string, { units, ...tuned }: Tunable, data: Pick<FitPlan, "fitting" | "tuning" | "epochs">) {
      const plan = {
        ...data,
        ...tuned,
        stage,
        vectors,
        batch,
        settings: { ...settings, units },
        identity: identity + target,
      };
      const { outcome, ...learnt } = await cachedTensors(
        folder,
        [units, tuned, data.epochs, data.tuning.length],
        async () => {
          const { weights, error, epochs } = await fitHybrid(plan, options);
          return { ...weights, outcome: vector(Float64Array.of(error, epochs)) };
        },
      );
      const [error, epochs] = outcome.data as Float64Array;
      return { tuned: { ...tuned, units }, learnt: learnt as Tensors, error, epochs };
    },
    forget: () => rm(cacheFolder(folder), { recursive: true, force: true }),
  };
}

const describe = (tuned: Tunable) =>
  Object.entries(tuned)
    .map((entry) => entry.join(" "))
    .join(", ");

/** Trains on four fifths of the rows, and chooses the epoch and any searched settings on the other fifth. */
export async function trainOnInputs(
  inputs: HybridInputs,
  choices: NetworkChoices,
  options: TrainingOptions,
  stage = "network",
): Promise<Weights<HybridSettings>> {
  const lessons = inputs.rows.map(({ features, label, tunes }) => ({
    features,
    tunes,
    target: choices.target === "class" ? Number(label.clickbait) : label.mean,
  }));
  const held = lessons.filter(({ tunes }) => tunes);
  // The split follows from the texts, so data with few different ones can fall mostly on the wrong side of it.
  const tuning = 2 * held.length > lessons.length ? [] : held;
  const fitting = tuning.length > 0 ? lessons.filter(({ tunes }) => !tunes) : lessons;
  const epochs =
    choices.epochs ?? Math.max(EPOCHS, Math.ceil(FEWEST_STEPS / Math.ceil(fitting.length / choices.batch)));
  const split = { fitting, tuning, epochs };
  options.progress.note(`${stage}: fitting on ${fitting.length} posts, tuning on ${tuning.length}`);

  const { train, forget } = runs(inputs, choices, options);
  const { dropout = CANDIDATES.dropout[0], rate = CANDIDATES.rate[0], units = CANDIDATES.units[0] } = choices;
  let best = await train(stage, { dropout, rate, units }, split);
  for (const name of choices.search && tuning.length > 0 ? (Object.keys(CANDIDATES) as (keyof Tunable)[]) : []) {
    for (const value of choices[name] === undefined ? CANDIDATES[name].slice(1) : []) {
      const tuned = { ...best.tuned, [name]: value };
      const trial = await train(`${stage} (${describe(tuned)})`, tuned, split);
      if (trial.error < best.error) best = trial;
    }
  }
  if (tuning.length > 0) {
    options.progress.note(
      `${stage}: chose ${describe(best.tuned)}, epoch ${best.epochs} (tuning error ${best.error.toFixed(5)})`,
    );
    if (choices.refit)
      best = await train(`${stage} on all posts`, best.tuned, { fitting: lessons, tuning: [], epochs: best.epochs });
  }
  await forget();
  const settings = { ...inputs.settings, units: best.tuned.units };
  return { kind: "hybrid", settings, tensors: { ...inputs.vectors, ...best.learnt }, backbone: inputs.backbone };
}

export type HybridChoices = InputChoices & NetworkChoices;

/** Kumar et al.'s network, from labelled posts. */
export async function trainHybrid(
  examples: readonly Example[],
  choices: HybridChoices,
  options: TrainingOptions,
): Promise<Weights<HybridSettings>> {
  return trainOnInputs(await prepareHybrid(examples, choices, options), choices, options);
}
