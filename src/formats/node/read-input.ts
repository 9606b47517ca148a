import { type Chunk, rowsOf, splitChunk } from "../chunk.ts";
import type { ReadOptions } from "../header.ts";
import { readSource } from "../read-source.ts";
import type { Input } from "./open-input.ts";
import { loadPictures } from "./pictures.ts";

/** Rows whose pictures are in memory at once. */
const PICTURE_ROWS = 32;

/** An input's chunks, with up to `pictures` pictures a post as bytes. It closes the input when it ends. */
export async function* readInput(input: Input, options: ReadOptions, pictures = 0): AsyncGenerator<Chunk> {
  try {
    for await (const chunk of readSource(input.source, options)) {
      const rows = pictures > 0 ? rowsOf(chunk) : [];
      if (!rows.some((row) => row.pictures?.length)) {
        yield chunk;
        continue;
      }
      for (const part of splitChunk({ rows }, PICTURE_ROWS)) {
        await Promise.all(rowsOf(part).map((row) => loadPictures(row, input.store, pictures)));
        yield part;
      }
    }
  } finally {
    input.store?.close?.();
  }
}
