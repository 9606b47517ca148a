import { messageOf } from "../error.ts";
import type { Layout } from "./columns.ts";
import { splitCells } from "./csv.ts";
import type { Records } from "./cut.ts";
import { NOT_DECODED } from "./encoding.ts";
import { jsonRows, parseJson } from "./json.ts";
import type { ColumnOptions } from "./options.ts";
import { countRecords, decodeRecords, roughText, sliceRecords } from "./records.ts";
import { type Row, tableRow, unreadableRow } from "./row.ts";

/** How the records of a text are to be read. */
export type Syntax =
  | { format: "text" }
  | { format: "json"; columns: ColumnOptions }
  | { format: "csv"; delimiter: string; layout: Layout };

/**
 * Consecutive records of one input. A chunk survives a structured clone and needs nothing else to be read, so the work
 * of parsing it can be done wherever it is scored.
 */
export type Chunk =
  | { rows: Row[]; feeds?: readonly FeedAddress[] }
  | { rows?: undefined; feeds?: undefined; syntax: Syntax; records: Records; first: number };

/** A subscription list has no rows of its own: its one chunk has these. */
export interface FeedAddress {
  title: string;
  url: string;
}

/** A broken JSON record's id, if that is its first key. */
const LEADING_ID = /^\s*\{\s*"id"\s*:\s*(?:"([^"\\]{1,200})"|(\d{1,200})\s*,)/;

export function countRows(chunk: Chunk): number {
  return chunk.rows ? chunk.rows.length : countRecords(chunk.records);
}

/** The same records in chunks of at most `limit`. */
export function* splitChunk(chunk: Chunk, limit: number): Generator<Chunk> {
  const count = countRows(chunk);
  if (count <= limit) return yield chunk;
  const size = Math.ceil(count / Math.ceil(count / limit));
  for (let from = 0; from < count; from += size) {
    yield chunk.rows
      ? { rows: chunk.rows.slice(from, from + size) }
      : { ...chunk, records: sliceRecords(chunk.records, from, from + size), first: chunk.first + from };
  }
}

function rowReader(syntax: Syntax): (text: string, number: number, line: number) => Row {
  if (syntax.format === "text") return (post, number, line) => ({ id: `${number}`, post, line });
  if (syntax.format === "json") {
    const rowOf = jsonRows(syntax.columns);
    return (text, number, line) => {
      try {
        // Files that were joined have a byte-order mark at each seam, and lines copied from an array end in commas.
        const bare = text.slice(text.charCodeAt(0) === 0xfeff ? 1 : 0, text.endsWith(",") ? -1 : text.length);
        return rowOf(parseJson(bare), number, line);
      } catch (error) {
        const own = syntax.columns.idColumn === undefined ? LEADING_ID.exec(text) : null;
        return { ...unreadableRow(number, line, `it is ${messageOf(error)}`), ...(own && { id: own[1] ?? own[2] }) };
      }
    };
  }
  const { delimiter, layout } = syntax;
  const width = layout.names.length;
  return (text, number, line) => {
    const cells = splitCells(text, delimiter);
    while (cells.length > width && cells.at(-1) === "") cells.pop();
    const row = tableRow(layout, cells, number, line);
    if (cells.length > width) {
      const cause = `it has ${cells.length} cells and the header has ${width} (a cell that holds ${JSON.stringify(delimiter)} needs quotes)`;
      // The output has no column for the rest, so they stay with the last.
      cells.push(cells.splice(width - 1).join(delimiter));
      return { ...unreadableRow(number, line, cause), ...keptCells(row) };
    }
    return row;
  };
}

/** What a broken row of a table still shows in the output. Only a first cell is surely in its own column. */
function keptCells({ id, cells, layout }: Row): Partial<Row> {
  return layout?.places.id?.column === 0 ? { id, cells, layout } : { cells, layout };
}

/** One row for each record of a chunk, broken or not. */
export function rowsOf(chunk: Chunk): Row[] {
  if (chunk.rows) return chunk.rows;
  const { records, first, syntax } = chunk;
  const { spans, problems } = records;
  const read = rowReader(syntax);
  return decodeRecords(records).map((text, at) => {
    const line = spans[3 * at + 2];
    if (text !== undefined && (problems.size === 0 || !problems.has(at))) return read(text, first + at, line);
    const rough = read(roughText(records, at), first + at, line);
    const row = unreadableRow(first + at, line, problems.get(at) ?? NOT_DECODED);
    return problems.has(at) ? { ...row, ...keptCells(rough) } : { ...rough, post: "", problem: row.problem };
  });
}
