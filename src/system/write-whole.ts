import { createWriteStream } from "node:fs";
import { mkdir, realpath, rename, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { BaitmeterError } from "../error.ts";

type Piece = string | Uint8Array;

/** Checks that `path` can be an output and makes its folder. Long jobs call it first, so that they fail early. */
export async function prepareOutput(path: string): Promise<{ target: string; partial: string }> {
  const existing = await stat(path).catch(() => undefined);
  if (existing?.isDirectory()) throw new BaitmeterError(`${path} is a folder: name a file to write.`);
  // A device or pipe, such as /dev/null, must be written to, not replaced.
  if (existing && !existing.isFile()) return { target: path, partial: path };
  await mkdir(dirname(path), { recursive: true });
  const target = existing ? await realpath(path) : path;
  return { target, partial: `${target}.partial` };
}

/** Writes the pieces to `path.partial`, which replaces `path` only once the last of them is on disk. */
export async function writeWhole(
  path: string,
  pieces: Iterable<Piece> | AsyncIterable<Piece>,
  { append = false } = {},
): Promise<void> {
  const { target, partial } = await prepareOutput(path);
  await pipeline(pieces, createWriteStream(partial, { flags: append ? "a" : "w", flush: partial !== target }));
  if (partial !== target) await rename(partial, target);
}
