import { stat } from "node:fs/promises";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { BaitmeterError } from "../error.ts";
import type { OutputFormat } from "../formats/writers/writer.ts";
import { prepareOutput, writeWhole } from "../system/write-whole.ts";

type Pieces = AsyncIterable<Uint8Array | string> | Iterable<Uint8Array | string>;

/** The format for an output: that of its extension; else a table for a terminal, and JSON Lines for programs. */
export function formatFor(path: string | undefined): OutputFormat {
  if (path === undefined) return process.stdout.isTTY ? "table" : "jsonl";
  const extension = /\.(\w+)(?:\.gz)?$/i.exec(path.replace(/\.gz$/i, ""))?.[1].toLowerCase();
  if (extension === "csv" || extension === "tsv" || extension === "json") return extension;
  if (!/^(?:xlsx?|ods|parquet|html?)$/.test(extension ?? "")) return "jsonl";
  const advice = extension?.startsWith("htm")
    ? "for a page, use --report"
    : "use .csv, which spreadsheets open, or .jsonl";
  throw new BaitmeterError(`Rows cannot be written as .${extension}: ${advice}.`);
}

/** Fails before any work is done if `path` cannot be written, or if writing it would replace an input. */
export async function checkDestination(path: string | undefined, inputs: readonly string[]): Promise<void> {
  if (path === undefined) return;
  await prepareOutput(path);
  const target = await stat(path, { bigint: true }).catch(() => undefined);
  for (const input of target?.isFile() ? inputs : []) {
    const found = await stat(input, { bigint: true }).catch(() => undefined);
    if (found?.ino !== target?.ino || found?.dev !== target?.dev) continue;
    throw new BaitmeterError(`${path} is one of the inputs, and would be lost: name another file to write.`);
  }
}

/** Writes to a file, gzipped if its name ends in `.gz`, or else to standard output. */
export async function writeTo(path: string | undefined, pieces: Pieces): Promise<void> {
  if (path === undefined) {
    for await (const piece of pieces) {
      if (piece.length > 0 && !process.stdout.write(piece))
        await new Promise((drained) => process.stdout.once("drain", drained));
    }
  } else if (/\.gz$/i.test(path)) {
    const gzip = (await import("node:zlib")).createGzip();
    await Promise.all([pipeline(Readable.from(pieces), gzip), writeWhole(path, gzip)]);
  } else await writeWhole(path, pieces);
}
