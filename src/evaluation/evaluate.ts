import { BaitmeterError } from "../error.ts";
import { declineReason, type Judge } from "../judge/judge.ts";
import { languageGate } from "../judge/language.ts";
import { cleanPost, judgedText } from "../models/clean-post.ts";
import type { ModelFile } from "../models/model-file.ts";
import { trainedPosts } from "../models/trained-posts.ts";
import type { Example } from "../post.ts";
import { fingerprint } from "../text/hash.ts";
import { atPrecision, type CalibrationBin, calibration, type OperatingPoint, precisionRecall } from "./curves.ts";
import { bootstrap, type Intervals } from "./intervals.ts";
import { type Confusion, type Measures, measurer } from "./metrics.ts";

/** Labelled posts with a score each. */
export interface Trial {
  /** The model's id, or the predictions' file. */
  model: string;
  examples: readonly Example[];
  scores: readonly number[];
  /** Posts that are not among `examples` because the model was trained on them. */
  leftOut: number;
  /** Posts that the model would have declined to score. They are measured all the same. */
  declined: number;
}

export interface Evaluation extends Measures, Confusion, Omit<Trial, "examples" | "scores"> {
  threshold: number;
  intervals: Intervals;
  calibration: CalibrationBin[];
  /** The lowest threshold that reaches the wanted precision, if any does. */
  forPrecision?: { wanted: number } & Partial<OperatingPoint>;
}

const CHUNK = 1024;

/** An example without its article. */
export const bare = (example: Example): Example => ({ ...example, post: { text: judgedText(example.post) } });

/** Scores the posts that a model was not trained on. The judge must not abstain. */
export async function tryModel(
  file: ModelFile,
  judge: Judge,
  all: readonly Example[],
  onProgress?: (done: number, total: number) => void,
): Promise<Trial> {
  const trained = trainedPosts(file.tensors);
  const isForeign = languageGate(file.tensors);
  let declined = 0;
  const examples = all.filter(({ post }) => {
    const { text } = cleanPost(post, {});
    if (trained.has(fingerprint(text))) return false;
    if (declineReason(text, isForeign)) declined++;
    return true;
  });
  if (examples.length === 0) {
    throw new BaitmeterError(`${file.id} was trained on all ${all.length} of these posts: evaluate it on others.`);
  }
  const scores: number[] = [];
  for (let at = 0; at < examples.length; at += CHUNK) {
    for (const verdict of await judge.scoreAll(examples.slice(at, at + CHUNK).map(({ post }) => post))) {
      if (verdict.score === null) throw new BaitmeterError(`Post ${examples[scores.length].id}: ${verdict.detail}.`);
      scores.push(verdict.score);
    }
    onProgress?.(scores.length, examples.length);
  }
  return { model: file.id, examples, scores, leftOut: all.length - examples.length, declined };
}

/** Joins another system's predictions to the posts by id. As in the challenge, every post needs one. */
export function tryPredictions(name: string, predictions: Map<string, number>, examples: readonly Example[]): Trial {
  const missing = examples.filter(({ id }) => !predictions.has(id));
  if (missing.length > 0) {
    throw new BaitmeterError(
      `${name} has no score for ${missing.length} of the ${examples.length} posts, such as id ${missing[0].id}: give every post one.`,
    );
  }
  const scores = examples.map(({ id }) => predictions.get(id) as number);
  return { model: name, examples, scores, leftOut: 0, declined: 0 };
}

/** `wanted` is a precision to find the threshold for. */
export function evaluate({ examples, scores, ...about }: Trial, threshold: number, wanted?: number): Evaluation {
  const labels = examples.map(({ label }) => label);
  const measureWith = measurer(scores, labels, threshold);
  return {
    ...about,
    threshold,
    ...measureWith(new Int32Array(examples.length).fill(1)),
    intervals: bootstrap(measureWith, examples.length),
    calibration: calibration(scores, labels),
    ...(wanted !== undefined && { forPrecision: { wanted, ...atPrecision(precisionRecall(scores, labels), wanted) } }),
  };
}

/** Each measure's name for people, in the order in which they are shown. */
const MEASURE_NAMES: Record<keyof Intervals, string> = {
  mse: "MSE",
  nmse: "normalised MSE",
  mae: "mean absolute error",
  medianAbsoluteError: "median absolute error",
  explainedVariance: "explained variance",
  r2: "R²",
  accuracy: "accuracy",
  precision: "precision",
  recall: "recall",
  f1: "F1",
  auc: "AUC",
};

const AT_THRESHOLD = ["accuracy", "precision", "recall", "f1"];

/** A row for each measure: its name, its value and its 95% interval. */
export function measureRows(evaluation: Evaluation): string[][] {
  const shown = (value: number) => (Number.isFinite(value) ? value.toFixed(4) : "n/a");
  return (Object.keys(MEASURE_NAMES) as (keyof Intervals)[]).map((key) => [
    MEASURE_NAMES[key] +
      (evaluation.threshold !== 0.5 && AT_THRESHOLD.includes(key) ? ` at ${evaluation.threshold}` : ""),
    shown(evaluation[key]),
    Number.isFinite(evaluation[key]) ? evaluation.intervals[key].map(shown).join(" to ") : "",
  ]);
}

/** What was counted, in a sentence. */
export function countsLine({ posts, leftOut, declined }: Evaluation): string {
  return (
    `${posts} posts measured; ${leftOut} left out because the model was trained on them; ` +
    `${declined} measured that it would have declined.`
  );
}
