import { measure } from "../../evaluation/metrics.ts";
import { fitSvm } from "../../learn/linear-svm.ts";
import { range } from "../../learn/random.ts";
import { linearOutput, type SparseRows } from "../../learn/sparse-rows.ts";
import { cleanPost, type Reading } from "../../models/clean-post.ts";
import type { Head } from "../../models/linear/scorer.ts";
import { stemming } from "../../models/linear/stems.ts";
import { sizesOf, type View, type Views, viewsOf, vocabularyOf } from "../../models/linear/views.ts";
import type { Example } from "../../post.ts";
import { textOf } from "../finish-model.ts";
import type { TrainingOptions } from "../trainer.ts";
import { foldOf } from "../tuning-slice.ts";
import { EXTERNAL_COST, FOLDS, PAPER_COSTS, READS, SEARCHED_COSTS } from "./paper.ts";
import { buildVocabulary, type Vocabulary } from "./vocabulary.ts";

export interface LinearOptions extends TrainingOptions {
  views: readonly View[];
  /** Pick each C by cross-validation instead of taking the paper's. */
  search?: boolean;
  external?: readonly Example[];
}

export interface FittedHead extends Pick<Head, "view" | "target"> {
  vocabulary: Vocabulary;
  weights: Float64Array;
  cost: number;
  /** Its output on each training post, from a fit that did not see that post. */
  outputs: Float32Array;
  /** The same for each post stripped to its bare headline. */
  bareOutputs: Float32Array;
  /** The MSE of `outputs`; for the external classifier, its hold-out AUC. */
  measured: number;
  seconds: number;
  /** Its n-grams of largest weight. */
  strongest(count: number): string[];
}

export interface FirstLevel {
  reads: Reading;
  heads: FittedHead[];
  folds: Uint8Array;
  means: Float64Array;
  sizes: ReturnType<typeof sizesOf>[];
}

function deviation(judgements: readonly number[] = []): number {
  const mean = judgements.reduce((sum, value) => sum + value, 0) / judgements.length;
  return Math.sqrt(judgements.reduce((sum, value) => sum + (value - mean) ** 2, 0) / judgements.length);
}

function matrixOf({ grams, find }: Vocabulary, texts: readonly Int32Array[]): SparseRows {
  return { width: grams.length, rows: texts.map(find) };
}

/** The best of the fits that `fit` makes for each cost: the one whose `loss` is least. */
function bestOf<Fit extends { loss: number }>(costs: readonly number[], fit: (cost: number) => Fit): Fit {
  return costs.map(fit).reduce((best, next) => (next.loss < best.loss ? next : best));
}

/** Fits on all rows that have a target, and once more without each fold. */
function crossFit(matrix: SparseRows, targets: Float64Array, folds: Uint8Array, cost: number, seed: number) {
  const started = performance.now();
  const known = range(targets.length).filter((row) => !Number.isNaN(targets[row]));
  const whole = fitSvm(matrix, targets, { cost, seed, subset: known });
  const without = Array.from({ length: FOLDS }, (_, fold) => {
    const subset = known.filter((row) => folds[row] !== fold);
    return fitSvm(matrix, targets, { cost, seed, subset, start: whole }).weights;
  });
  const predict = (rows: SparseRows["rows"]) =>
    Float32Array.from(rows, (row, at) => linearOutput(without[folds[at]], row));
  const outputs = predict(matrix.rows);
  const loss = known.reduce((sum, row) => sum + (outputs[row] - targets[row]) ** 2, 0) / known.length;
  return { cost, weights: whole.weights, outputs, predict, loss, seconds: (performance.now() - started) / 1000 };
}

/** The classifier of external headlines, measured on a fifth of them and then fitted on all. */
function fitExternal(examples: readonly Example[], texts: Int32Array[], { search, seed }: LinearOptions) {
  const started = performance.now();
  const vocabulary = buildVocabulary(texts);
  const matrix = matrixOf(vocabulary, texts);
  const targets = examples.map(({ label }) => (label.clickbait ? 1 : -1));
  const isHeld = examples.map((example) => foldOf(textOf(example), FOLDS, seed) === 0);
  const subset = range(examples.length).filter((row) => !isHeld[row]);
  const labels = examples.filter((_, row) => isHeld[row]).map(({ label }) => label);
  const { cost, loss, start } = bestOf(search ? SEARCHED_COSTS : [EXTERNAL_COST], (cost) => {
    const start = fitSvm(matrix, targets, { cost, seed, subset, sides: targets });
    const scores = matrix.rows.filter((_, row) => isHeld[row]).map((row) => linearOutput(start.weights, row));
    return { cost, start, loss: -measure(scores, labels).auc };
  });
  const { weights } = fitSvm(matrix, targets, { cost, seed, start, sides: targets });
  return { vocabulary, weights, cost, measured: -loss, seconds: (performance.now() - started) / 1000 };
}

/** Fits the paper's linear models. A view that the data lacks is left out, and a field that it lacks is never read. */
export function fitFirstLevel(examples: readonly Example[], options: LinearOptions): FirstLevel {
  const { seed, progress, search, external } = options;
  const names = new Map<number, string>();
  const stems = stemming(names);
  const posts: Views[] = examples.map(({ post }, at) => {
    if (at % 1000 === 0) progress.step("Reading", at, examples.length);
    return viewsOf(cleanPost(post, READS), stems);
  });
  const has = (view: string) => posts.some((post) => post[view as View].length > 0);
  const views = options.views.filter((view) => view === "post" || has(view));
  const textsOf = (view: View) => posts.map((post) => post[view]);
  const bareTextsOf = (view: View) =>
    view === "post" || view === "all" ? textsOf("post") : posts.map(() => new Int32Array(0));
  const strongest = (vocabulary: Vocabulary, weights: Float64Array) => (count: number) =>
    Array.from(
      range(vocabulary.grams.length)
        .sort((a, b) => weights[b] - weights[a])
        .subarray(0, count),
      (column) => Array.from(vocabulary.stemsOf(column), (stem) => names.get(stem)).join(" "),
    );

  const folds = Uint8Array.from(examples, (example) => foldOf(textOf(example), FOLDS, seed));
  const means = Float64Array.from(examples, ({ label }) => label.mean);
  const deviations = Float64Array.from(examples, ({ label }) => deviation(label.judgements));
  const targets = deviations.some((value) => value > 0) ? { mean: means, std: deviations } : { mean: means };
  const vocabularies = new Map(
    [...new Set(views.map(vocabularyOf))].map((view) => [view, buildVocabulary(textsOf(view))]),
  );
  const heads: FittedHead[] = [];
  for (const [done, view] of views.entries()) {
    progress.step("Fitting", done, views.length);
    const vocabulary = vocabularies.get(vocabularyOf(view)) as Vocabulary;
    const matrix = matrixOf(vocabulary, textsOf(view));
    const bare = matrixOf(vocabulary, bareTextsOf(view));
    for (const [target, values] of Object.entries(targets) as ["mean" | "std", Float64Array][]) {
      const costs = search ? SEARCHED_COSTS : [PAPER_COSTS[view][target]];
      const { loss, predict, ...fit } = bestOf(costs, (cost) => crossFit(matrix, values, folds, cost, seed));
      const bareOutputs = predict(bare.rows);
      heads.push({
        view,
        target,
        vocabulary,
        ...fit,
        bareOutputs,
        measured: loss,
        strongest: strongest(vocabulary, fit.weights),
      });
    }
  }
  progress.step("Fitting", views.length, views.length);

  if (external) {
    const fit = fitExternal(
      external,
      external.map((example) => stems([textOf(example)])),
      options,
    );
    const predict = (texts: Int32Array[]) =>
      Float32Array.from(texts, (text) => linearOutput(fit.weights, fit.vocabulary.find(text)));
    for (const view of views) {
      const [outputs, bareOutputs] = [textsOf(view), bareTextsOf(view)].map(predict);
      heads.push({
        view,
        target: "external",
        ...fit,
        outputs,
        bareOutputs,
        strongest: strongest(fit.vocabulary, fit.weights),
      });
    }
  }
  const reads = Object.fromEntries(Object.entries(READS).filter(([field]) => has(field)));
  return { reads, heads, folds, means, sizes: posts.map(sizesOf) };
}
