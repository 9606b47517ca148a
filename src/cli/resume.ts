import { stat, truncate } from "node:fs/promises";
import type { EarlierRows } from "../batch/earlier-rows.ts";
import { BaitmeterError } from "../error.ts";
import { peek } from "../formats/bytes.ts";
import type { Output } from "../formats/writers/writer.ts";
import { prepareOutput, writeWhole } from "../system/write-whole.ts";

/** The unfinished file that a run can carry on from, if there is one. It throws where carrying on would be wrong. */
export async function partialToResume(path: string | undefined, format: Output["format"], inputs: readonly string[]) {
  if (path === undefined || /\.gz$/i.test(path) || !["jsonl", "csv", "tsv"].includes(format)) {
    throw new BaitmeterError("--resume needs -o with a file of JSON Lines, CSV or TSV that is not gzipped.");
  }
  const { target, partial } = await prepareOutput(path);
  const written = partial !== target && (await stat(partial).catch(() => undefined));
  if (!written) return undefined;
  for (const input of inputs) {
    const found = await stat(input).catch(() => undefined);
    if (!found?.isFile() || found.mtimeMs <= written.mtimeMs) continue;
    throw new BaitmeterError(`${input} has changed since ${partial} was written: leave out --resume to start again.`);
  }
  return partial;
}

/** Adds the pieces to what an earlier run wrote, and finishes the file. */
export async function writeRest(path: string, earlier: EarlierRows, pieces: AsyncIterable<Uint8Array>): Promise<void> {
  // By the first piece every earlier row has been checked, so a file that is refused is left as it was.
  const [, rest] = await peek(pieces, () => true);
  await truncate((await prepareOutput(path)).partial, earlier.bytes);
  await writeWhole(path, rest, { append: true });
}
