import { stat } from "node:fs/promises";
import { join } from "node:path";
import { BaitmeterError } from "../error.ts";
import { rowsOf } from "./chunk.ts";
import { numberOf } from "./labels.ts";
import { openInput } from "./node/open-input.ts";
import { readInput } from "./node/read-input.ts";
import type { InputOptions } from "./options.ts";
import { placeOf, valueFor } from "./row.ts";
import { skip } from "./skip.ts";

/**
 * Another run's scores by id: the challenge's results.jsonl (or its folder), the output of `score`, or any table with a
 * score column. A row whose score is null or empty was declined, and is left out.
 */
export async function readPredictions(path: string, options: InputOptions = {}): Promise<Map<string, number>> {
  const folder = (await stat(path).catch(() => undefined))?.isDirectory();
  const input = await openInput(folder ? join(path, "results.jsonl") : path);
  const { name } = input.source;
  const scores = new Map<string, number>();
  // The other options describe the labelled data, not this file.
  for await (const chunk of readInput(input, { scoreColumn: options.scoreColumn, needs: "score" })) {
    for (const row of rowsOf(chunk)) {
      const own = row.layout?.names.indexOf(options.idColumn ?? "") ?? -1;
      const id = options.idColumn && own >= 0 ? String(row.cells?.[own]) : row.id;
      const value = row.layout ? valueFor(row, "score") : row.post;
      const score = numberOf(value);
      if (row.problem) skip(name, row.problem, options);
      else if (value === null || value === "") continue;
      else if (!Number.isFinite(score)) skip(name, `${placeOf(row)}: its score is not a number`, options);
      else if ((scores.get(id) ?? score) === score) scores.set(id, score);
      else
        throw new BaitmeterError(
          `${name} has two scores for the id ${id}: remove one (the second is on ${placeOf(row)}).`,
        );
    }
  }
  return scores;
}
