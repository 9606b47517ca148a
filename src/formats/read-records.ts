import type { Blocks } from "./bytes.ts";
import { checkRows } from "./check-rows.ts";
import type { Chunk, Syntax } from "./chunk.ts";
import { cutRecords, type Framer } from "./cut.ts";
import { JsonArrayFramer } from "./json-framer.ts";
import { lineFramer } from "./lines.ts";
import type { ReadOptions } from "./options.ts";
import { countRecords } from "./records.ts";

async function* numbered(text: Blocks, framer: Framer, syntax: Syntax, check?: (first: Chunk) => void) {
  let first = 1;
  for await (const records of cutRecords(text, framer)) {
    const chunk: Chunk = { syntax, records, first };
    if (first === 1) check?.(chunk);
    yield chunk;
    first += countRecords(records);
  }
  return first;
}

function readJson(name: string, text: Blocks, framer: Framer, options: ReadOptions) {
  const { column, idColumn, labelColumn, scoreColumn } = options;
  const syntax: Syntax = { format: "json", columns: { column, idColumn, labelColumn, scoreColumn } };
  return numbered(text, framer, syntax, (chunk) => checkRows(name, chunk, options));
}

/** Reads a headline a line, from UTF-8. */
export function readPlainText(text: Blocks): AsyncGenerator<Chunk> {
  return numbered(text, lineFramer(true), { format: "text" });
}

/** Reads JSON Lines, from UTF-8. */
export function readJsonLines(name: string, text: Blocks, options: ReadOptions): AsyncGenerator<Chunk> {
  return readJson(name, text, lineFramer(false), options);
}

/** Reads the items of a JSON array, or values that follow one another, from UTF-8. */
export async function* readJsonValues(name: string, text: Blocks, options: ReadOptions): AsyncGenerator<Chunk> {
  const framer = new JsonArrayFramer();
  const next = yield* readJson(name, text, framer, options);
  if (framer.closed) return;
  yield { rows: [{ id: `${next}`, post: "", problem: "the JSON array is never closed: the input is cut short" }] };
}
