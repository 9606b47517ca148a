import { BaitmeterError } from "../src/error.ts";
import { rowsOf, splitChunk } from "../src/formats/chunk.ts";
import type { InputOptions } from "../src/formats/options.ts";
import { readSource } from "../src/formats/read-source.ts";
import type { Row } from "../src/formats/row.ts";
import { blobSource } from "../src/formats/source.ts";
import { emptyOutput, widenOutput, writerFor } from "../src/formats/writers/output.ts";
import type { Model } from "../src/model.ts";
import type { Verdict } from "../src/verdict.ts";

export interface Sheet {
  rows: Row[];
  verdicts: Verdict[];
}

/** The page holds every row in memory, which the command does not. */
const MOST_ROWS = 250_000;
const ROWS_AT_ONCE = 1000;

/** Lets the page paint and take input. A timer would do, but a tab in the background gets one a second. */
function pause(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((resume) => {
    port1.onmessage = resume;
  }).finally(() => port1.close());
}

/** Reads and scores a file with the command's readers. `progress` may throw, to stop it. */
export async function readSheet(file: File, model: Model, options: InputOptions, progress: (rows: number) => void) {
  const sheet: Sheet = { rows: [], verdicts: [] };
  for await (const whole of readSource(blobSource(file.name, file), {
    ...options,
    allColumns: true,
    articles: false,
  })) {
    if (whole.feeds) throw new BaitmeterError(`${file.name} is a list of feeds: rank them with “baitmeter score”.`);
    for (const chunk of splitChunk(whole, ROWS_AT_ONCE)) {
      const rows = rowsOf(chunk);
      if (sheet.rows.push(...rows) > MOST_ROWS) {
        const most = MOST_ROWS.toLocaleString("en");
        throw new BaitmeterError(`${file.name} has over ${most} rows: score it with “baitmeter score”.`);
      }
      for (const [at, verdict] of (await model.scoreAll(rows.map(({ post }) => post))).entries()) {
        const detail = rows[at].problem;
        sheet.verdicts.push(detail ? { score: null, reason: "unreadable", detail } : verdict);
      }
      progress(sheet.rows.length);
      await pause();
    }
  }
  return sheet;
}

/** The file that `baitmeter score --format csv` writes. */
export function csvOf({ rows, verdicts }: Sheet): Blob {
  const writer = writerFor(widenOutput(emptyOutput("csv"), rows));
  return new Blob([writer.head, writer.rows(rows, verdicts, "")], { type: "text/csv" });
}
