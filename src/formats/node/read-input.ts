import type { Network } from "../../fetch/network.ts";
import { type Chunk, rowsOf, splitChunk } from "../chunk.ts";
import type { ReadOptions } from "../options.ts";
import { readSource } from "../read-source.ts";
import { addArticle } from "./articles.ts";
import type { Input } from "./open-input.ts";
import { loadPictures } from "./pictures.ts";
import type { Store } from "./store.ts";
import { isAddress, webSource } from "./web-source.ts";

export interface InputExtras {
  /** How many pictures of each post to load as bytes. */
  pictures?: number;
  /** Whether to read the article that each row links to. */
  fetch?: boolean;
  /** Without one, nothing is fetched. */
  network?: Network;
}

/** Rows whose pictures or pages are in memory at once. */
const LOADED_ROWS = 16;

/** An input's chunks, with what their rows only point to. */
export async function* readInput(
  { source, store }: Input,
  options: ReadOptions,
  extras: InputExtras = {},
): AsyncGenerator<Chunk> {
  const { pictures = 0, fetch, network } = extras;
  // A file on disk reaches the network only when the user asks for that.
  const online = source.url || fetch ? network : undefined;
  const files: Store = async (path) => (isAddress(path) ? online && webSource(online, path) : store?.(path));
  for await (const chunk of readSource(source, options)) {
    const rows = (pictures > 0 || fetch) && !chunk.feeds ? rowsOf(chunk) : [];
    if (!rows.some((row) => fetch || row.pictures?.length)) {
      yield chunk;
      continue;
    }
    for (const part of splitChunk({ rows }, LOADED_ROWS)) {
      if (fetch && online) await Promise.all(rowsOf(part).map((row) => addArticle(row, online, options)));
      if (pictures > 0) await Promise.all(rowsOf(part).map((row) => loadPictures(row, files, pictures)));
      yield part;
    }
  }
}
