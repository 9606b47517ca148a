import { BaitmeterError } from "../error.ts";
import type { Example, Label } from "../post.ts";
import { rowsOf } from "./chunk.ts";
import { missingColumn } from "./columns.ts";
import { LabelReader } from "./labels.ts";
import { openInput } from "./node/open-input.ts";
import { readInput } from "./node/read-input.ts";
import type { InputOptions } from "./options.ts";
import { readSource } from "./read-source.ts";
import { placeOf, type Row } from "./row.ts";
import { skip } from "./skip.ts";
import type { Source } from "./source.ts";

export interface ExampleOptions extends InputOptions {
  /** Load each post's pictures as bytes. */
  pictures?: boolean;
}

const PICTURES_A_POST = 4;

async function readTruth(source: Source, options: InputOptions): Promise<Map<string, Label>> {
  const reader = new LabelReader(source.name, options.positive);
  const labels = new Map<string, Label>();
  for await (const chunk of readSource(source, { labelColumn: options.labelColumn, needs: "label" })) {
    for (const row of rowsOf(chunk)) {
      if (row.problem) skip(source.name, row.problem, options);
      const label = reader.read(row);
      if (label) labels.set(row.id, label);
    }
  }
  reader.check();
  return labels;
}

function noLabels(name: string, corpus: boolean, first: Row, options: InputOptions): BaitmeterError {
  if (corpus) return new BaitmeterError(`${name} has no labels: a corpus needs truth.jsonl beside it.`);
  if (first.layout) return missingColumn(name, "label", first.layout.names, options);
  return new BaitmeterError(`${name} has no labels: give a table with a headline column and a label column.`);
}

async function addExamples(examples: Example[], path: string, options: ExampleOptions): Promise<void> {
  const input = await openInput(path);
  const { name } = input.source;
  const truthSource = await input.truth?.();
  const truth = truthSource && (await readTruth(truthSource, options));
  const reader = new LabelReader(name, options.positive);
  const problems: string[] = [];
  let first: Row | undefined;
  let labelled = Boolean(truth);
  for await (const chunk of readInput(input, options, { pictures: options.pictures ? PICTURES_A_POST : 0 })) {
    for (const row of rowsOf(chunk)) {
      const { id, post, problem, missingPictures } = row;
      if (!problem) first ??= row;
      labelled ||= Boolean(row.layout?.places.label);
      const label = problem ? undefined : truth ? truth.get(id) : reader.read(row);
      if (!label) problems.push(problem ?? `${placeOf(row)}: it has no label${truth ? " in truth.jsonl" : ""}`);
      else
        examples.push({
          id,
          post: typeof post === "string" ? { text: post } : post,
          label,
          ...(missingPictures && { missingPictures }),
        });
    }
  }
  if (first && !labelled) throw noLabels(name, Boolean(input.truth), first, options);
  reader.check();
  if (!first)
    throw new BaitmeterError(`${name} has no rows that can be read${problems[0] ? ` (${problems[0]})` : ""}.`);
  for (const problem of problems) skip(name, problem, options);
}

/** The labelled posts of corpora and tables, in order. */
export async function readExamples(paths: readonly string[], options: ExampleOptions = {}): Promise<Example[]> {
  const examples: Example[] = [];
  for (const path of paths) await addExamples(examples, path, options);
  return examples;
}
