import { open } from "node:fs/promises";
import { BaitmeterError } from "../error.ts";
import { rowsOf } from "../formats/chunk.ts";
import { CsvFramer, splitCells } from "../formats/csv.ts";
import { cutRecords } from "../formats/cut.ts";
import { lineFramer } from "../formats/lines.ts";
import { fileSource } from "../formats/node/file-source.ts";
import { decodeRecords } from "../formats/records.ts";
import { writerFor } from "../formats/writers/output.ts";
import type { Output } from "../formats/writers/writer.ts";
import type { Judge } from "../judge/judge.ts";
import type { Declined, Verdict } from "../verdict.ts";
import { doJob, type Job } from "./job.ts";
import { type Tally, tallyOf } from "./tally.ts";

/** A whole row of an unfinished output, with its line end. */
interface Written {
  text: string;
  bytes: number;
  verdict: Verdict;
}

/** The rows that an earlier run wrote before it stopped. */
export interface EarlierRows {
  /** How many rows have been taken, and the place in the file at which they end. */
  readonly rows: number;
  readonly bytes: number;
  /** Takes as many of a job's rows as are already written. `rest` has any others. */
  take(job: Job): Promise<{ tally: Tally; rest?: Job }>;
  /** Throws if rows are left over when the input has ended. */
  end(): Promise<void>;
}

function verdictReader({ format, explain }: Output, columns: number): (text: string) => Verdict | undefined {
  if (format === "jsonl") {
    return (text) => {
      try {
        return JSON.parse(text);
      } catch {
        return undefined;
      }
    };
  }
  return (text) => {
    const cells = splitCells(text, format === "tsv" ? "\t" : ",");
    if (cells.length !== columns) return undefined;
    const [score, clickbait, , model, reason, detail] = cells.slice(explain ? -7 : -6);
    if (score !== "") return { score: Number(score), clickbait: clickbait === "true", model };
    return { score: null, reason: reason as Declined["reason"], detail: detail || undefined };
  };
}

/** The rows after the head, some at a time, up to the first that is not whole. */
async function* writtenRows(path: string, size: number, output: Output, head: string): AsyncGenerator<Written[]> {
  const delimiter = output.format === "tsv" ? "\t" : ",";
  const columns = splitCells(head.slice(1).trimEnd(), delimiter).length;
  const lineEnd = head ? "\r\n" : "\n";
  const verdictOf = verdictReader(output, columns);
  let offset = Buffer.byteLength(head);
  const { blocks } = fileSource(path, size, offset);
  for await (const records of cutRecords(blocks, head ? new CsvFramer(delimiter, columns) : lineFramer(true))) {
    const rows: Written[] = [];
    for (const [at, text] of decodeRecords(records).entries()) {
      const bytes = records.spans[3 * at + 1] - records.spans[3 * at] + lineEnd.length;
      offset += bytes;
      const verdict = text && offset <= size && !records.problems.has(at) && verdictOf(text);
      if (!verdict) return yield rows;
      rows.push({ text: text + lineEnd, bytes, verdict });
    }
    yield rows;
  }
}

/**
 * Opens an unfinished output to carry on from; undefined if it has no rows. Nothing else records what made it, so it is
 * checked as it is taken: each row's model and threshold, and each job's last row against the same row scored afresh.
 */
export async function earlierRows(
  path: string,
  output: Output,
  judge: Judge,
  threshold: number,
): Promise<EarlierRows | undefined> {
  const { head } = writerFor(output);
  const start = Buffer.from(head);
  const file = await open(path);
  const { size } = await file.stat();
  const { buffer } = await file.read(Buffer.alloc(start.length), 0, start.length, 0).finally(() => file.close());
  if (size <= start.length) return undefined;
  const mismatch = (where: string) =>
    new BaitmeterError(
      `${path} was made from other input, options or weights (${where}): use the same ones, or leave out --resume.`,
    );
  if (!buffer.equals(start)) throw mismatch("its header differs");
  const written = writtenRows(path, size, output, head);
  let ready: Written[] = [];

  async function next(count: number): Promise<Written[]> {
    while (ready.length < count) {
      const more = await written.next();
      if (more.done) break;
      ready = ready.concat(more.value);
    }
    return ready.splice(0, count);
  }

  const earlier = {
    rows: 0,
    bytes: start.length,
    async take(job: Job) {
      const rows = rowsOf(job.chunk);
      const taken = await next(rows.length);
      const last = taken.length - 1;
      const odd = taken.findIndex(({ verdict }) =>
        verdict.score === null
          ? !verdict.reason
          : verdict.model !== judge.id || verdict.clickbait !== verdict.score >= threshold,
      );
      const afresh = last >= 0 && (await doJob(judge, { ...job, chunk: { rows: [rows[last]] } })).bytes;
      if (odd >= 0 || (afresh && !Buffer.from(taken[last].text).equals(afresh))) {
        throw mismatch(`row ${earlier.rows + 1 + (odd >= 0 ? odd : last)} differs`);
      }
      earlier.rows += taken.length;
      for (const { bytes } of taken) earlier.bytes += bytes;
      const tally = tallyOf(
        rows.slice(0, taken.length),
        taken.map(({ verdict }) => verdict),
        job.keep,
      );
      return {
        tally,
        rest: taken.length < rows.length ? { ...job, chunk: { rows: rows.slice(taken.length) } } : undefined,
      };
    },
    async end() {
      if ((await next(1)).length > 0) throw mismatch("it has more rows than the input");
    },
  };
  return earlier;
}
