import { measure } from "../../evaluation/metrics.ts";
import { finalScore } from "../../judge/judge.ts";
import { type FittedForest, predictForest } from "../../learn/extra-trees.ts";
import { range } from "../../learn/random.ts";
import { cleanPost } from "../../models/clean-post.ts";
import { openLinear } from "../../models/linear/scorer.ts";
import { VIEW_NAMES, type View } from "../../models/linear/views.ts";
import type { Example } from "../../post.ts";
import { textOf } from "../finish-model.ts";
import type { PaperTable } from "../paper-table.ts";
import { type FirstLevel, fitFirstLevel, type LinearOptions } from "./first-level.ts";
import { FOLDS, PAPER_COSTS, VIEW_SETS } from "./paper.ts";
import { fitPaperStack, fitStack, packEnsemble } from "./stack.ts";
import { headName } from "./train-linear.ts";

export interface NamedData {
  name: string;
  examples: readonly Example[];
}

const PUBLISHED_MSE: Record<View, { mean: number; std: number }> = {
  post: { mean: 0.039, std: 0.014 },
  keywords: { mean: 0.06, std: 0.014 },
  description: { mean: 0.054, std: 0.014 },
  captions: { mean: 0.053, std: 0.014 },
  paragraphs: { mean: 0.044, std: 0.015 },
  title: { mean: 0.047, std: 0.014 },
  all: { mean: 0.042, std: 0.015 },
};
const PUBLISHED_STACKS = [
  ["Mean only", ["mean"], 0.0331],
  ["Mean + Facebook", ["mean", "external"], 0.0327],
  ["Mean + std", ["mean", "std"], 0.0326],
  ["Mean + std + Facebook", ["mean", "std", "external"], 0.0326],
] as const;
const PUBLISHED_IMPORTANCES: Record<string, number> = {
  "postText mean": 0.32,
  "all concatenated mean": 0.29,
  "targetTitle mean": 0.15,
  "postText std": 0.08,
  "targetKeywords mean": 0.07,
  "targetTitle std": 0.02,
  "all concatenated std": 0.02,
  "targetKeywords std": 0.01,
};

/** The submitted views' models for these targets. */
function submitted(level: FirstLevel, targets: readonly string[]): FirstLevel {
  const views: readonly View[] = VIEW_SETS.submitted;
  return {
    ...level,
    heads: level.heads.filter(({ view, target }) => views.includes(view) && targets.includes(target)),
  };
}

function crossValidate(level: FirstLevel, seed: number): number {
  const { heads, folds, means } = level;
  const all = range(means.length);
  let squares = 0;
  for (let fold = 0; fold < FOLDS; fold++) {
    const forest = fitPaperStack(
      level,
      all.filter((row) => folds[row] !== fold),
      seed,
    );
    for (const row of all.filter((row) => folds[row] === fold)) {
      squares +=
        (predictForest(
          forest,
          heads.map((head) => head.outputs[row]),
        ) -
          means[row]) **
        2;
    }
  }
  return squares / means.length;
}

function dataTable(parts: readonly NamedData[]): PaperTable {
  const counted = parts.map(({ name, examples }) => {
    const bait = examples.filter(({ label }) => label.clickbait).length;
    return [name, examples.length, bait, examples.length - bait];
  });
  const published = [
    ["published: training", 2459, 762, 1697],
    ["published: validation", 19538, 4761, 14777],
    ["published: unlabelled", 80012, "n/a", "n/a"],
  ];
  const note = "The paper prints 2,495 for its training set, whose classes add up to 2,459.";
  return {
    title: "Table 1: the data",
    columns: ["data", "posts", "clickbait", "not"],
    rows: [...counted, ...published],
    note,
  };
}

function viewTable(title: string, { heads }: FirstLevel, target: "mean" | "std", note: string): PaperTable {
  const rows = VIEW_SETS.all.map((view) => {
    const head = heads.find((fitted) => fitted.view === view && fitted.target === target);
    const mse = head?.measured.toFixed(4) ?? "not in the data";
    const [name, seconds] = [VIEW_NAMES[view], head?.seconds.toFixed(1) ?? ""];
    return [name, mse, PUBLISHED_MSE[view][target].toFixed(3), head?.cost ?? "", PAPER_COSTS[view][target], seconds];
  });
  return { title, columns: ["view", "MSE", "published", "C", "published C", "seconds"], rows, note };
}

async function testRow(name: string, level: FirstLevel, forest: FittedForest, test: readonly Example[]) {
  const scorer = openLinear(packEnsemble(level, forest));
  const labels = test.map(({ label }) => label);
  const measured = async (reads: FirstLevel["reads"]) => {
    const { scores } = await scorer.predict(test.map(({ post }) => cleanPost(post, reads)));
    return measure(Array.from(scores, finalScore), labels);
  };
  const [whole, bare] = [await measured(level.reads), await measured({})];
  return [name, whole.mse.toFixed(4), whole.nmse.toFixed(2), whole.f1.toFixed(3), bare.mse.toFixed(4)];
}

/** Measures Tables 1 to 5 of Grigorev (2017) and its test MSE. */
export async function reproduceLinear(
  data: { train: readonly NamedData[]; test: NamedData; external?: NamedData },
  options: Omit<LinearOptions, "views" | "external">,
): Promise<PaperTable[]> {
  const { seed, progress } = options;
  const examples = data.train.flatMap((part) => part.examples).filter(textOf);
  const level = fitFirstLevel(examples, { ...options, views: VIEW_SETS.all, external: data.external?.examples });
  const source = data.train.map(({ name }) => name).join(" and ");
  const folded = `${FOLDS}-fold cross-validation on ${source}.`;
  const external = level.heads.find(({ target }) => target === "external");

  const stacks = PUBLISHED_STACKS.map(([name, targets, published], at) => {
    progress.step("Stacking", at, PUBLISHED_STACKS.length);
    const lacking = targets.find((target) => !level.heads.some((head) => head.target === target));
    const mse = lacking ? undefined : crossValidate(submitted(level, targets), seed).toFixed(4);
    return [name, mse ?? (lacking === "external" ? "needs --external" : "needs judgements"), published];
  });
  progress.step("Stacking", 1, 1);

  const final = submitted(level, ["mean", "std"]);
  const forest = fitPaperStack(final, range(examples.length), seed);
  const importances = final.heads
    .map((head, at) => [headName(head), forest.importances[at].toFixed(2), forest.splitShares[at].toFixed(2)])
    .map((row) => [...row, PUBLISHED_IMPORTANCES[row[0]].toFixed(2)])
    .sort((a, b) => Number(b[1]) - Number(a[1]));
  const trained = new Set(examples.map(textOf));
  const test = data.test.examples.filter((example) => !trained.has(textOf(example)));
  const leftOut = data.test.examples.length - test.length;

  return [
    dataTable([...data.train, data.test, ...(data.external ? [data.external] : [])]),
    viewTable("Table 2: linear models of the mean", level, "mean", folded),
    viewTable("Table 3: linear models of the standard deviation", level, "std", folded),
    {
      title: "The strongest n-grams",
      columns: ["model", "n-grams"],
      rows: [
        ...level.heads
          .filter((head) => head.target !== "external")
          .map((head) => [headName(head), head.strongest(10).join(", ")]),
        [
          "published: postText mean",
          "[n] pictur, [n] thing, [n] artist, [n] way, [n] celebr, here come, shocker, whoa, [n] meme, wat",
        ],
      ],
    },
    {
      title: "The classifier of external data",
      columns: ["hold-out AUC", "published", "C"],
      rows: [[external?.measured.toFixed(3) ?? "needs --external", 0.95, external?.cost ?? ""]],
      note: data.external && `A fifth of ${data.external.name}, held out.`,
    },
    { title: "Table 4: the stacks", columns: ["features", "MSE", "published"], rows: stacks, note: folded },
    {
      title: "Table 5: importances",
      columns: ["feature", "by impurity", "by splits", "published"],
      rows: importances,
      note: `The mean + std stack, fitted on ${source}.`,
    },
    {
      title: "The test",
      columns: ["stack", "MSE", "normalised", "F1", "MSE, bare headlines"],
      rows: [
        await testRow("the paper's", final, forest, test),
        await testRow("that of train linear", final, fitStack(final, range(examples.length), seed), test),
        ["published", 0.0362, 0.49, 0.638, ""],
      ],
      note:
        `Measured on ${test.length} posts of ${data.test.name}, leaving out ${leftOut} that were trained on. ` +
        "The published row is from the challenge's own test set: on other posts, the MSE is not comparable.",
    },
  ];
}
