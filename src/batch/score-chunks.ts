import { type Chunk, countRows, splitChunk } from "../formats/chunk.ts";
import { writerFor } from "../formats/writers/output.ts";
import type { Output } from "../formats/writers/writer.ts";
import type { EarlierRows } from "./earlier-rows.ts";
import { inOrder } from "./in-order.ts";
import type { Job, Runner } from "./job.ts";
import { addTally, emptyTally, type Tally } from "./tally.ts";

/** One input's chunks, under the name that the output gives it. */
export interface NamedChunks {
  source: string;
  chunks: AsyncIterable<Chunk>;
}

export interface Run {
  runner: Runner;
  output: Output;
  /** Filled as the run goes, with a tally for each input. */
  tallies: Map<string, Tally>;
  /** How many of each input's highest-scoring rows its tally keeps. */
  keep?: number;
  /** Rows that are already written. They are counted, and the output is only what follows them. */
  earlier?: EarlierRows;
  /** Told what share of the rows that have been read are done. */
  onProgress?(share: number): void;
}

/** Explaining scores a post once for each of its words. */
const EXPLAINING_COST = 8;

/** The whole output for some inputs, piece by piece and in order, in memory that does not grow with them. */
export async function* scoreChunks(
  inputs: Iterable<NamedChunks> | AsyncIterable<NamedChunks>,
  run: Run,
): AsyncGenerator<Uint8Array> {
  const { runner, output, tallies, keep = 0, onProgress } = run;
  const rows = Math.ceil(runner.rows / (output.explain ? EXPLAINING_COST : 1));
  let read = 0;
  let done = 0;

  function count(source: string, tally: Tally): void {
    addTally(tallies.get(source) as Tally, tally, keep);
    done += tally.rows;
  }

  async function* jobs(): AsyncGenerator<Job> {
    let { earlier } = run;
    for await (const { source, chunks } of inputs) {
      if (!tallies.has(source)) tallies.set(source, emptyTally());
      for await (const whole of chunks) {
        read += countRows(whole);
        for (const chunk of splitChunk(whole, rows)) {
          const job = { chunk, output, source, keep };
          const { tally, rest } = earlier ? await earlier.take(job) : { tally: undefined, rest: job };
          if (tally) count(source, tally);
          if (!rest) continue;
          earlier = undefined;
          yield rest;
        }
      }
    }
    await earlier?.end();
  }

  const { head, tail, joiner } = writerFor(output);
  const encoder = new TextEncoder();
  let first = !run.earlier;
  const outcomes = inOrder(
    jobs(),
    () => runner.window,
    async (job) => ({ source: job.source, ...(await runner.run(job)) }),
  );
  for await (const { source, bytes, tally } of outcomes) {
    count(source, tally);
    onProgress?.(done / Math.max(1, read));
    // The head waits for a row, so that an input that is refused leaves no output at all.
    if (first) yield encoder.encode(head);
    yield first ? bytes.subarray(joiner) : bytes;
    first = false;
  }
  yield encoder.encode(first ? head + tail : tail);
}
