import { type Blocks, joinBytes, peek } from "./bytes.ts";
import { checkRows } from "./check-rows.ts";
import type { Chunk } from "./chunk.ts";
import { isObject } from "./columns.ts";
import { NOT_DECODED } from "./encoding.ts";
import { isJsonFeed, jsonFeedRows } from "./feeds/json-feed.ts";
import { jsonRows, parseJson } from "./json.ts";
import { wrappedRecords } from "./json-table.ts";
import { LIMITS } from "./limits.ts";
import type { ReadOptions } from "./options.ts";
import { readJsonValues } from "./read-records.ts";
import { placeOf, type Row } from "./row.ts";
import type { Source } from "./source.ts";
import { headlineOf } from "./writers/writer.ts";

const CHUNK_ROWS = 2048;

function parseWhole(bytes: Uint8Array): { top: unknown; damaged: boolean } {
  const text = new TextDecoder().decode(bytes);
  // Each byte that does not decode becomes a character of three.
  const damaged = text.includes("\ufffd") && new TextEncoder().encode(text).length !== bytes.length;
  try {
    return { top: parseJson(text), damaged };
  } catch {
    return { top: undefined, damaged };
  }
}

/** Reads JSON from UTF-8: an array, which streams; a feed or a wrapper around records; or objects one after another. */
export async function* readJson({ name, url }: Source, text: Blocks, options: ReadOptions): AsyncGenerator<Chunk> {
  let size = 0;
  let opener: number | undefined;
  const [head, blocks] = await peek(text, (block) => {
    size += block.length;
    opener ??= block.find((byte) => byte > 0x20);
    return size > LIMITS.documentBytes || (opener !== undefined && opener !== 0x7b);
  });
  const { top, damaged } =
    opener === 0x7b && size <= LIMITS.documentBytes ? parseWhole(joinBytes(head)) : { top: undefined, damaged: false };
  const checked = (row: Row): Row =>
    damaged && headlineOf(row).includes("\ufffd") ? { ...row, problem: `${placeOf(row)}: ${NOT_DECODED}` } : row;
  if (isJsonFeed(top)) return yield { rows: jsonFeedRows(top, url).map(checked) };
  const records = isObject(top) && wrappedRecords(name, top, options);
  // Read value by value, text that is broken or too long gets a row that says where and why.
  if (!records) return yield* readJsonValues(name, blocks, options);
  const rowOf = jsonRows(options);
  for (let from = 0; from < records.length; from += CHUNK_ROWS) {
    const rows = records.slice(from, from + CHUNK_ROWS).map((record, at) => checked(rowOf(record, from + at + 1)));
    if (from === 0) checkRows(name, { rows }, options);
    yield { rows };
  }
}
