import { range } from "../../learn/random.ts";
import type { LinearSettings } from "../../models/linear/scorer.ts";
import { VIEW_NAMES } from "../../models/linear/views.ts";
import type { Weights } from "../../models/model-file.ts";
import type { Example } from "../../post.ts";
import { formatTables } from "../paper-table.ts";
import { type FittedHead, fitFirstLevel, type LinearOptions } from "./first-level.ts";
import { fitStack, packEnsemble } from "./stack.ts";

export const headName = ({ view, target }: FittedHead): string => `${VIEW_NAMES[view]} ${target}`;

/** Trains Grigorev's ensemble, and notes what each of its linear models has learnt. */
export function trainLinear(examples: readonly Example[], options: LinearOptions): Weights<LinearSettings> {
  const level = fitFirstLevel(examples, options);
  const forest = fitStack(level, range(examples.length), options.seed);
  const rows = level.heads.map((head, at) => [
    headName(head),
    head.cost,
    `${head.target === "external" ? "AUC" : "MSE"} ${head.measured.toFixed(4)}`,
    forest.importances[at].toFixed(2),
    head.strongest(5).join(", "),
  ]);
  const columns = ["model", "C", "held out", "importance", "strongest n-grams"];
  options.progress.note(formatTables([{ title: "The linear models", columns, rows }]));
  return packEnsemble(level, forest);
}
