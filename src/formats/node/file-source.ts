import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import { pipeline, Readable } from "node:stream";
import { joinBytes, peek } from "../bytes.ts";
import { binaryFormat } from "../sniff.ts";
import { BLOCK_BYTES, type Source, streamSource } from "../source.ts";
import { limitUnpacking } from "../unpack.ts";

/** Enough for a few hundred posts with their articles: neural models are quicker on more at once. */
const FILE_BLOCK_BYTES = 1 << 19;

/**
 * A file, or a pipe that has a name. `size` is given for a regular file, whose parts can be read in any order. Its
 * blocks start at the byte `from`.
 */
export function fileSource(path: string, size?: number, from = 0): Source {
  const source = streamSource(
    path,
    () => createReadStream(path, { start: from || undefined, highWaterMark: FILE_BLOCK_BYTES }),
    size,
  );
  if (size === undefined) return source;
  const slice = async (start: number, end = size) => {
    const bytes = new Uint8Array(Math.max(0, Math.min(end, size) - start));
    const file = await open(path);
    await file.read(bytes, 0, bytes.length, start).finally(() => file.close());
    return bytes.buffer;
  };
  return { ...source, parts: { byteLength: size, slice } };
}

/** The source with any gzip taken off, which zlib does on a thread of its own. */
export async function gunzipped(source: Source): Promise<Source> {
  let size = 0;
  const [head, blocks] = await peek(source.blocks, ({ length }) => {
    size += length;
    return size >= 2;
  });
  if (binaryFormat(joinBytes(head)) !== "gzip") return { ...source, blocks };
  const gunzip = (await import("node:zlib")).createGunzip({ chunkSize: BLOCK_BYTES });
  const unpacked = streamSource(source.name, () =>
    pipeline(Readable.from(blocks, { objectMode: false }), gunzip, () => {}),
  );
  return {
    ...source,
    parts: undefined,
    blocks: limitUnpacking(source.name, unpacked.blocks, () => gunzip.bytesWritten),
  };
}
