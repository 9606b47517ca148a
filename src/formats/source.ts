import { BaitmeterError, messageOf } from "../error.ts";
import { type Blocks, readAll } from "./bytes.ts";
import { LIMITS } from "./limits.ts";

/** Any stretch of some bytes, on demand. */
export interface Parts {
  byteLength: number;
  slice(start: number, end?: number): Promise<ArrayBuffer>;
}

/** Bytes to read, wherever they come from. The readers need nothing else, so they run in a browser too. */
export interface Source {
  /** A path, an address or a description. Messages quote it, and its extension hints at the format. */
  name: string;
  blocks: Blocks;
  /** Where a page or feed was fetched from, after redirects. */
  url?: string;
  contentType?: string;
  /** The share of it that has been read, from 0 to 1, where its size is known. */
  done?: () => number;
  /** The same bytes in any order, which lets workbooks and Parquet be read without holding them. */
  parts?: Parts;
}

export const BLOCK_BYTES = 1 << 17;

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "there is no such file or folder",
  EACCES: "permission is denied",
  Z_BUF_ERROR: "its packed data is cut short",
  Z_DATA_ERROR: "its packed data is damaged",
};

/** A system's or library's error as one sentence about an input. */
export function cannotRead(name: string, error: unknown): BaitmeterError {
  if (error instanceof BaitmeterError) return error;
  return new BaitmeterError(
    `Cannot read ${name}: ${CAUSES[(error as { code?: string })?.code ?? ""] ?? messageOf(error)}.`,
  );
}

/** A source for a stream that is opened only when its bytes are asked for. */
export function streamSource(name: string, opened: () => Blocks | Iterable<Uint8Array>, size?: number): Source {
  let read = 0;
  async function* blocks(): Blocks {
    try {
      for await (const block of opened()) {
        read += block.length;
        yield block;
      }
    } catch (error) {
      throw cannotRead(name, error);
    }
  }
  return { name, blocks: blocks(), done: size ? () => Math.min(1, read / size) : undefined };
}

/** A source for a dropped file, or for bytes in memory. */
export function blobSource(name: string, content: Blob | Uint8Array | string): Source & { parts: Parts } {
  const blob = content instanceof Blob ? content : new Blob([content as BlobPart]);
  const slice = (start: number, end?: number) => blob.slice(start, end).arrayBuffer();
  async function* blocks() {
    for (let at = 0; at < blob.size; at += BLOCK_BYTES) yield new Uint8Array(await slice(at, at + BLOCK_BYTES));
  }
  return { ...streamSource(name, blocks, blob.size), parts: { byteLength: blob.size, slice } };
}

/** A source's bytes in any order. Those of a stream have to be held, so they have a limit. */
export async function partsOf({ name, blocks, parts }: Source): Promise<Parts> {
  return (
    parts ?? blobSource(name, await readAll(blocks, LIMITS.heldBytes, `${name}, which is not a plain file,`)).parts
  );
}
