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
import { type BagRows, bagRows, bagTensors } from "./bag-rows.ts";

export interface LabelledText {
  text: string;
  label: Label;
}

const COSTS = [0.1, 0.3, 1, 3];
const FOLDS = 10;
/** Folds are held out in turn until this many rows have been, so that small data is measured on all of its rows. */
const ENOUGH_HELD_OUT = 1500;
/** At 8 bytes each, these keep a model under 3 MB. */
const MOST_FEATURES = 270_000;
const BAYES = 0.05;
const KIND_SCALES = { word: 1, pair: 0.7, letters: 0.35, length: 1 };

export function heldOutLine(scores: ArrayLike<number>, labels: readonly Label[]): string {
  const { posts, accuracy, f1, auc, mse } = measure(scores, labels);
  const shown = (value: number, digits = 3) => (Number.isFinite(value) ? value.toFixed(digits) : "n/a");
  return `On ${posts} held-out posts: accuracy ${shown(accuracy)}, F1 ${shown(f1)}, AUC ${shown(auc)}, MSE ${shown(mse, 4)}.`;
}

/**
 * An SVM on the given rows that favours rare features, and those that one class uses far more than the other.
 * A little of naive Bayes is mixed into its weights (both after Wang and Manning, 2012).
 */
function prepare(bag: BagRows, targets: readonly number[], subset: Int32Array, seed: number) {
  const { features, rows } = bag;
  const [bait, plain] = [0, 1].map(() => new Float64Array(features.length).fill(1));
  const totals = [1, 1];
  for (const row of subset) {
    const share = (targets[row] + 1) / 2;
    for (const column of rows[row]) {
      bait[column] += share;
      plain[column] += 1 - share;
    }
    totals[0] += share * rows[row].length;
    totals[1] += (1 - share) * rows[row].length;
  }
  const leanings = bait.map((count, column) => Math.log((count * totals[1]) / (plain[column] * totals[0])));
  const rarities = features.map(
    ({ kind, texts }) => KIND_SCALES[kind] * (1.05 - Math.log(texts) / Math.log(rows.length + 1)),
  );
  const scales = rarities.map((rarity, column) => rarity * (0.3 + Math.abs(leanings[column])));
  const matrix = bag.scaled(scales);
  function solve(cost: number): Float64Array {
    const { weights } = fitSvm(matrix, targets, { cost, sides: targets.map(Math.trunc), seed, subset });
    for (const [column, scale] of scales.entries())
      weights[column] += (BAYES * leanings[column] * rarities[column]) / scale;
    return weights;
  }
  return { scales, matrix, solve };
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
  const bag = bagRows(
    all.map(({ text }) => text),
    true,
  );
  const targets = all.map(({ label }) => 2 * label.mean - 1);
  const folds = all.map(({ text }) => foldOf(text, FOLDS));
  const used = Math.min(FOLDS, Math.ceil((FOLDS * ENOUGH_HELD_OUT) / labelled.length));
  const held = range(labelled.length).filter((row) => folds[row] < used);
  const labels = Array.from(held, (row) => all[row].label);

  const outputsByCost = COSTS.map(() => new Float64Array(held.length));
  for (let fold = 0; fold < used; fold++) {
    const subset = range(all.length).filter((row) => folds[row] !== fold);
    const { matrix, solve } = prepare(bag, targets, subset, seed);
    for (const [tried, cost] of COSTS.entries()) {
      progress.step("Fitting", fold * COSTS.length + tried, used * COSTS.length);
      const weights = solve(cost);
      for (const [at, row] of held.entries()) {
        if (folds[row] === fold) outputsByCost[tried][at] = linearOutput(weights, matrix.rows[row], matrix.values[row]);
      }
    }
  }
  const { cost, slope, intercept, scores } = outputsByCost
    .map((outputs, tried) => {
      const fitted = calibrate(
        outputs,
        labels.map(({ mean }) => mean),
      );
      // On a few dozen rows, chance can make held-out outputs point the wrong way; the labels never do.
      const { slope, intercept } = fitted.slope > 1 ? fitted : { slope: 2, intercept: 0 };
      const scores = outputs.map((output) => logistic(slope * output + intercept));
      return { cost: COSTS[tried], slope, intercept, scores, mse: measure(scores, labels).mse };
    })
    .reduce((best, next) => (next.mse < best.mse ? next : best));

  const { scales, solve } = prepare(bag, targets, range(all.length), seed);
  const weights = solve(cost).map((weight) => weight * slope);
  progress.step("Fitting", 1, 1);
  progress.note(heldOutLine(scores, labels));
  const head = vector(Float32Array.of(weights[bag.features.length] + intercept));
  return {
    kind: "fast",
    settings: { letters: true },
    tensors: { ...bagTensors(bag.weightsOf(weights, scales), MOST_FEATURES), "head.score": head },
  };
}
