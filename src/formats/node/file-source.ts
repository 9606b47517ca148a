import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import { pipeline, Readable } from "node:stream";
import { BaitmeterError, messageOf } from "../../error.ts";
import { type Blocks, joinBytes, peek } from "../bytes.ts";
import { binaryFormat } from "../sniff.ts";
import type { Source } from "../source.ts";
import { limitUnpacking } from "../unpack.ts";

const BLOCK_BYTES = 1 << 17;

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "there is no such file or folder",
  EACCES: "permission is denied",
  EISDIR: "it is a folder",
  Z_BUF_ERROR: "its packed data is cut short",
  Z_DATA_ERROR: "its packed data is damaged",
};

/** A system's error as one sentence about an input. */
export function cannotRead(name: string, error: unknown): BaitmeterError {
  if (error instanceof BaitmeterError) return error;
  return new BaitmeterError(
    `Cannot read ${name}: ${CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error)}.`,
  );
}

/** A source for a stream that is opened only when its bytes are asked for. */
export function streamSource(name: string, opened: () => Blocks | Promise<Blocks>, size?: number): Source {
  let read = 0;
  async function* blocks(): Blocks {
    try {
      for await (const block of await opened()) {
        read += block.length;
        yield block;
      }
    } catch (error) {
      throw cannotRead(name, error);
    }
  }
  return { name, blocks: blocks(), done: size ? () => Math.min(1, read / size) : undefined };
}

/** A file, or a pipe that has a name. `size` is given for a regular file, whose parts can be read in any order. */
export function fileSource(path: string, size?: number): Source {
  const source = streamSource(path, () => createReadStream(path, { highWaterMark: BLOCK_BYTES }), size);
  if (size === undefined) return source;
  async function slice(start: number, end = size ?? 0): Promise<ArrayBuffer> {
    const bytes = new Uint8Array(Math.max(0, Math.min(end, size ?? 0) - start));
    const file = await open(path);
    await file.read(bytes, 0, bytes.length, start).finally(() => file.close());
    return bytes.buffer;
  }
  return { ...source, parts: { byteLength: size, slice } };
}

/** The source with any gzip taken off. zlib does that on another thread, several times faster than the portable way. */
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
