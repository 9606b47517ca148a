import { type Chunk, rowsOf } from "../formats/chunk.ts";
import type { Row } from "../formats/row.ts";
import { writerFor } from "../formats/writers/output.ts";
import type { Output, Result } from "../formats/writers/writer.ts";
import type { Judge } from "../judge/judge.ts";
import { type Tally, tallyOf } from "./tally.ts";

/** A chunk with all that is needed to turn it into output. Like its outcome, it survives a structured clone. */
export interface Job {
  chunk: Chunk;
  output: Output;
  /** The input's name, as the output gives it. */
  source: string;
  /** How many of the highest-scoring rows to bring back. */
  keep: number;
}

export interface Outcome {
  /** The chunk's part of the output, as UTF-8. */
  bytes: Uint8Array<ArrayBuffer>;
  tally: Tally;
}

/** Somewhere that jobs are done: this thread, workers, or other machines. */
export interface Runner {
  /** The most rows in a job, and the most jobs to have under way. */
  readonly rows: number;
  readonly window: number;
  run(job: Job): Promise<Outcome>;
  close(): Promise<void>;
}

/** One verdict for each row. A broken row's is `unreadable`, and the model never sees it. */
export async function judgeRows(judge: Judge, rows: readonly Row[], explain = false): Promise<Result[]> {
  const sound = rows.some((row) => row.problem) ? rows.filter((row) => !row.problem) : rows;
  const posts = sound.map((row) => row.post);
  const results: Result[] = await (explain ? judge.explainAll(posts) : judge.scoreAll(posts));
  if (sound === rows) return results;
  let next = 0;
  return rows.map(({ problem }) =>
    problem ? { score: null, reason: "unreadable", detail: problem, ...(explain && { words: [] }) } : results[next++],
  );
}

/** Parses, scores and writes a chunk. */
export async function doJob(judge: Judge, { chunk, output, source, keep }: Job): Promise<Outcome> {
  const rows = rowsOf(chunk);
  const results = await judgeRows(judge, rows, output.explain);
  const bytes = writerFor(output).rows(rows, results, source);
  return { bytes, tally: tallyOf(rows, results, keep) };
}
