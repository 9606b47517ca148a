import { measure } from "../../evaluation/metrics.ts";
import { calibrate } from "../../learn/calibrate.ts";
import { fitSvm } from "../../learn/linear-svm.ts";
import { range } from "../../learn/random.ts";
import { vector } from "../../learn/safetensors.ts";
import { linearOutput } from "../../learn/sparse-rows.ts";
import { type FastSettings, logistic } from "../../models/fast/scorer.ts";
import type { Weights } from "../../models/model-file.ts";
import type { Label } from "../../post.ts";
import type { TrainingOptions } from "../trainer.ts";
import { foldOf } from "../tuning-slice.ts";
import { bagRows, bagTensors } from "./bag-rows.ts";

export interface LabelledText {
  text: string;
  label: Label;
}

const COSTS = [0.03, 0.1, 0.3, 1, 3];
const FOLDS = 10;
/** Folds are held out in turn until this many rows have been, so that small data is measured on all of its rows. */
const ENOUGH_HELD_OUT = 1500;
const KIND_SCALES = { word: 1, pair: 0.7, letters: 0.35, length: 3 };

export function heldOutLine(scores: ArrayLike<number>, labels: readonly Label[]): string {
  const { posts, accuracy, f1, auc, mse } = measure(scores, labels);
  const shown = (value: number, digits = 3) => (Number.isFinite(value) ? value.toFixed(digits) : "n/a");
  return `On ${posts} held-out posts: accuracy ${shown(accuracy)}, F1 ${shown(f1)}, AUC ${shown(auc)}, MSE ${shown(mse, 4)}.`;
}

/**
 * Learns a bag of words, pairs and runs of letters, which needs no knowledge of the language.
 * `lessons` are a teacher's: they are learnt from, but only people's labels choose C and calibrate.
 */
export function trainFromNothing(
  labelled: readonly LabelledText[],
  lessons: readonly LabelledText[],
  { seed, progress }: TrainingOptions,
): Weights<FastSettings> {
  const all = [...labelled, ...lessons];
  const rarity = (texts: number) => Math.log((all.length + 1) / texts) / Math.log(all.length + 1);
  const matrix = bagRows(
    all.map(({ text }) => text),
    true,
    ({ kind, texts }) => KIND_SCALES[kind] * (0.2 + rarity(texts)),
  );
  const targets = all.map(({ label }) => 2 * label.mean - 1);
  const sides = targets.map(Math.trunc);
  const folds = all.map(({ text }) => foldOf(text, FOLDS));
  const used = Math.min(FOLDS, Math.ceil((FOLDS * ENOUGH_HELD_OUT) / labelled.length));
  const held = range(labelled.length).filter((row) => folds[row] < used);
  const labels = Array.from(held, (row) => all[row].label);
  const means = labels.map(({ mean }) => mean);

  const tried = COSTS.map((cost, done) => {
    progress.step("Fitting", done, COSTS.length + 1);
    const fits = Array.from({ length: used }, (_, fold) =>
      fitSvm(matrix, targets, { cost, sides, seed, subset: range(all.length).filter((row) => folds[row] !== fold) }),
    );
    const outputs = Array.from(held, (row) =>
      linearOutput(fits[folds[row]].weights, matrix.rows[row], matrix.values[row]),
    );
    const fitted = calibrate(outputs, means);
    // On a few dozen rows, chance can make held-out outputs point the wrong way; the labels never do.
    const { slope, intercept } = fitted.slope > 1 ? fitted : { slope: 2, intercept: 0 };
    const scores = outputs.map((output) => logistic(slope * output + intercept));
    return { cost, slope, intercept, scores, start: fits[0], mse: measure(scores, labels).mse };
  });
  const { cost, slope, intercept, scores, start } = tried.reduce((best, next) => (next.mse < best.mse ? next : best));
  const weights = fitSvm(matrix, targets, { cost, sides, seed, start }).weights.map((weight) => weight * slope);
  progress.step("Fitting", 1, 1);
  progress.note(heldOutLine(scores, labels));
  const head = vector(Float32Array.of(weights[matrix.width] + intercept));
  return {
    kind: "fast",
    settings: { letters: true },
    tensors: { ...bagTensors(matrix.weightsOf(weights)), "head.score": head },
  };
}
