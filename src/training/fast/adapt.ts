import { BaitmeterError } from "../../error.ts";
import { languageGate } from "../../judge/language.ts";
import { fitSvm } from "../../learn/linear-svm.ts";
import { range } from "../../learn/random.ts";
import { vector } from "../../learn/safetensors.ts";
import { linearOutput, type SparseRows } from "../../learn/sparse-rows.ts";
import { whitening } from "../../learn/whitening.ts";
import { bagScale, wholeText } from "../../models/fast/bag.ts";
import { type FastSettings, fastModel, logistic } from "../../models/fast/scorer.ts";
import { tensorData, type Weights } from "../../models/model-file.ts";
import { trainedPosts, trainedPostsTensor } from "../../models/trained-posts.ts";
import type { Label } from "../../post.ts";
import type { TrainingOptions } from "../trainer.ts";
import { foldOf } from "../tuning-slice.ts";
import { bagOf, bagRows, bagTensors } from "./bag-rows.ts";
import { heldOutLine, type LabelledText } from "./from-nothing.ts";
import { sensitivityOf } from "./sensitivity.ts";

export interface AdaptOptions extends TrainingOptions {
  /** How far scores may move on the posts that the model first learnt from, as a root mean square. */
  drift: number;
}

export const DEFAULT_DRIFT = 0.03;

/** How far on its side of 0.5, in logits, a row that gives only its class is drawn to, and pinned at if that fails. */
const MARGIN = { drawn: 2.5, pinned: 0.4 };
/** What any change of weight is taken to cost, so that rare words and unused directions are not free. */
const RIDGE = { head: 1e-4, bag: 1e-5 };
/** The range of C that is searched. */
const COSTS = { least: 1e-9, most: 0.1 };
/** Fewer rows than this are weaker evidence, and may use only a part of the drift. */
const ROWS_FOR_ALL_DRIFT = 300;
const FEWEST_TO_MEASURE = 50;

const sideOf = ({ mean }: Label) => Math.trunc(2 * mean - 1);
const wantedLogit = (label: Label) => sideOf(label) * MARGIN.drawn || Math.log(label.mean / (1 - label.mean));

/** The closest fit to the rows whose weights, which are in units of drift, are no longer than `drift`. */
function fitWithin(
  matrix: SparseRows,
  gaps: number[],
  sides: number[],
  subset: Int32Array,
  { drift, seed }: AdaptOptions,
) {
  const allowed = drift ** 2 * Math.min(1, subset.length / ROWS_FOR_ALL_DRIFT);
  const solve = (cost: number) => fitSvm(matrix, gaps, { cost, sides, subset, seed, intercept: false }).weights;
  const fits = (cost: number) => solve(cost).reduce((sum, weight) => sum + weight * weight, 0) <= allowed;
  let { least, most } = COSTS;
  while (most / least > 1.05) {
    const middle = Math.sqrt(least * most);
    if (fits(middle)) least = middle;
    else most = middle;
  }
  return solve(least);
}

/** Gives each row that is still on the wrong side a weight of its own, which moves no other text. */
function pinCorrections(model: Weights<FastSettings>, rows: readonly LabelledText[], bag: Map<number, number>): void {
  const { logit, split } = fastModel(model);
  const before = new Map(bag);
  for (const { text, label } of rows) {
    const gap = sideOf(label) * MARGIN.pinned - logit(text);
    if (gap * sideOf(label) < MARGIN.pinned / 2) continue;
    bag.set(wholeText(text), (before.get(wholeText(text)) ?? 0) + gap / bagScale(split));
  }
}

/** Moves a fast model towards a user's labels, changing as little as it can of what it does elsewhere. */
export function adapt(
  base: Weights<FastSettings>,
  all: readonly LabelledText[],
  options: AdaptOptions,
): Weights<FastSettings> {
  const { progress } = options;
  // Where a text is labelled twice, the later label is the correction.
  const labelled = [...new Map(all.map((row) => [row.text, row])).values()];
  const texts = labelled.map(({ text }) => text);
  if (texts.filter(languageGate(base.tensors)).length > texts.length / 2) {
    throw new BaitmeterError("Most of these rows are not in that model's language: leave out --from to learn theirs.");
  }
  const { logit, features } = fastModel(base);
  const sensitivity = sensitivityOf(base);
  const { whiten, restore } = whitening(sensitivity.moments, features.length, RIDGE.head);
  const bag = bagRows(texts, base.settings.letters);
  const scales = bag.features.map(({ hash }) => 1 / Math.sqrt((sensitivity.features.get(hash) ?? 0) + RIDGE.bag));
  const { width, rows, values } = bag.scaled(scales);
  const headColumns = range(features.length).map((at) => width + at);
  const logits: number[] = [];
  const matrix = {
    width: width + features.length,
    rows: rows.map((row) => Int32Array.from([...row, ...headColumns])),
    values: texts.map((text, at) => {
      logits.push(logit(text));
      return Float32Array.from([...values[at], ...whiten(features)]);
    }),
  };
  const labels = labelled.map(({ label }) => label);
  const gaps = labels.map((label, at) => wantedLogit(label) - logits[at]);
  const fitOn = (subset: Int32Array) => fitWithin(matrix, gaps, labels.map(sideOf), subset, options);

  if (texts.length >= FEWEST_TO_MEASURE) {
    const folds = texts.map((text) => foldOf(text, 3));
    const without = [0, 1, 2].map((fold) => fitOn(range(texts.length).filter((row) => folds[row] !== fold)));
    const after = logits.map(
      (before, at) => before + linearOutput(without[folds[at]], matrix.rows[at], matrix.values[at]),
    );
    progress.note(
      `Before. ${heldOutLine(logits.map(logistic), labels)}\nAfter.  ${heldOutLine(after.map(logistic), labels)}`,
    );
  }

  const fitted = fitOn(range(texts.length));
  const change = restore(fitted.subarray(width, matrix.width));
  const head = tensorData(base.tensors, "head.score", Float32Array).map((weight, at) => weight + change[at]);
  const weights = bagOf(base.tensors);
  for (const [hash, weight] of bag.weightsOf(fitted, scales)) weights.set(hash, (weights.get(hash) ?? 0) + weight);
  const tensors = {
    ...base.tensors,
    "head.score": vector(head),
    ...trainedPostsTensor(texts, trainedPosts(base.tensors)),
  };
  const packed = (): Weights<FastSettings> => ({
    kind: "fast",
    settings: base.settings,
    tensors: { ...tensors, ...bagTensors(weights) },
  });
  pinCorrections(packed(), labelled, weights);
  return packed();
}
