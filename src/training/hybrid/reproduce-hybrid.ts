import { type Measures, measure } from "../../evaluation/metrics.ts";
import { cleanPost } from "../../models/clean-post.ts";
import { featureMaker } from "../../models/hybrid/features.ts";
import { openPredictor } from "../../models/hybrid/predictor.ts";
import { PARTS, type Part, readingOf } from "../../models/hybrid/settings.ts";
import type { Example } from "../../post.ts";
import { textOf } from "../finish-model.ts";
import type { NamedData } from "../linear/reproduce-linear.ts";
import type { PaperTable } from "../paper-table.ts";
import type { TrainingOptions } from "../trainer.ts";
import { type HybridInputs, prepareHybrid } from "./inputs.ts";
import { pictureFeatures } from "./pictures.ts";
import { type HybridChoices, trainOnInputs } from "./train-hybrid.ts";

/** Table 1 of the paper: each model's F1 and accuracy. */
const PUBLISHED = [
  ["Proposed hybrid approach", "0.65", "83.53%"],
  ["BiLSTM (Anand et al.)", "0.61", "83.28%"],
  ["Feature engineering baseline (Potthast et al.)", "0.55", "83.24%"],
  ["Concatenated NN architecture (Thomas)", "0.39", "74%"],
];

const percent = (share: number) => `${(100 * share).toFixed(2)}%`;

async function testFeatures(
  { settings, vectors, backbone }: HybridInputs,
  examples: readonly Example[],
  options: TrainingOptions,
) {
  const pictures = backbone ? await pictureFeatures(examples, backbone, options) : undefined;
  const featuresOf = featureMaker(settings, vectors);
  const reading = readingOf(settings);
  return examples.map(({ post }, row) => featuresOf(cleanPost(post, reading), pictures?.features[row]));
}

function dataNote(
  train: NamedData,
  test: NamedData,
  { target, wordVectors }: HybridChoices,
  { backbone }: HybridInputs,
): string {
  const trained = new Set(train.examples.map(textOf));
  const shared = test.examples.filter((example) => trained.has(textOf(example))).length;
  return [
    `Trained on the ${target === "class" ? "class" : "mean judgement"} of ${train.examples.length} posts (${train.name}),`,
    `with word vectors ${wordVectors ? `from ${wordVectors}` : "learnt in this run"} and ${backbone ? `picture features from ${backbone}` : "no pictures"}.`,
    `Measured on ${test.examples.length} posts (${test.name}), at a threshold of 0.5.`,
    ...(shared > 0 ? [`${shared} of them have the text of a training post, which flatters the figures.`] : []),
  ].join(" ");
}

/** The paper's Table 1, and the ablations that it lacks. All networks share their vectors, split and seed. */
export async function reproduceHybrid(
  train: NamedData,
  test: NamedData,
  choices: HybridChoices,
  options: TrainingOptions,
): Promise<PaperTable[]> {
  const inputs = await prepareHybrid(train.examples, choices, options);
  const posts = await testFeatures(inputs, test.examples, options);
  const labels = test.examples.map(({ label }) => label);
  const all = inputs.settings.parts;

  async function measured(stage: string, parts: readonly Part[]): Promise<Measures> {
    const pictures = parts.includes("visual-siamese") ? inputs.settings.pictures : undefined;
    const { settings, tensors } = await trainOnInputs(
      { ...inputs, settings: { ...inputs.settings, parts, pictures } },
      choices,
      options,
      stage,
    );
    const predictor = await openPredictor(settings, tensors, options);
    return measure(await predictor.predict(posts).finally(predictor.close), labels);
  }
  const cells = ({ f1, accuracy, auc, mse }: Measures) => [
    f1.toFixed(3),
    percent(accuracy),
    auc.toFixed(3),
    mse.toFixed(4),
  ];

  const whole = await measured("hybrid", all);
  const ours = [whole, await measured("BiLSTM", ["characters"])];
  const ablations = [["The whole network", ...cells(whole)]];
  for (const part of PARTS) {
    const others = all.filter((other) => other !== part);
    const found = all.includes(part) ? cells(await measured(`without ${part}`, others)) : ["no data for it"];
    ablations.push([`Without ${part}`, ...found]);
  }
  const note = dataNote(train, test, choices, inputs);
  return [
    {
      title: "Table 1: model performance comparison",
      columns: ["model", "F1, published", "accuracy, published", "F1, measured", "accuracy, measured"],
      rows: PUBLISHED.map((row, at) => [...row, ...(ours[at] ? cells(ours[at]).slice(0, 2) : ["quoted only"])]),
      note: `${note} The published figures are the authors', on the Clickbait Challenge 2017 corpus, so not on this split.`,
    },
    {
      title: "Ablations (not in the paper)",
      columns: ["network", "F1", "accuracy", "AUC", "MSE"],
      rows: ablations,
      note,
    },
  ];
}
