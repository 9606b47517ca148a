import type { Blocks } from "./bytes.ts";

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
  /** Parts of the same bytes on demand, which lets Parquet be read without holding it. */
  parts?: { byteLength: number; slice(start: number, end?: number): Promise<ArrayBuffer> };
}

const BLOCK_BYTES = 1 << 17;

/** A source for a dropped file, or for bytes in memory. */
export function blobSource(name: string, content: Blob | Uint8Array | string): Source {
  const blob = content instanceof Blob ? content : new Blob([content as BlobPart]);
  const slice = (start: number, end?: number) => blob.slice(start, end).arrayBuffer();
  async function* blocks() {
    for (let at = 0; at < blob.size; at += BLOCK_BYTES) yield new Uint8Array(await slice(at, at + BLOCK_BYTES));
  }
  return { name, blocks: blocks(), parts: { byteLength: blob.size, slice } };
}
