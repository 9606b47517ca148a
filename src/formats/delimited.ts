import { type Blocks, joinBytes, peek } from "./bytes.ts";
import type { Chunk } from "./chunk.ts";
import { missingColumn } from "./columns.ts";
import { CsvFramer, NO_DELIMITER, splitCells } from "./csv.ts";
import { countLines, cutRecords } from "./cut.ts";
import { checkLayout, findHeader, type Header, likelyNames } from "./header.ts";
import { LIMITS } from "./limits.ts";
import type { ReadOptions } from "./options.ts";
import { countRecords, roughText, sliceRecords } from "./records.ts";

const DELIMITERS = [",", "\t", ";", "|"];
const HEAD_BYTES = 1 << 20;

export interface Dialect {
  delimiter: string;
  /** The cells and line numbers of the first rows. */
  rows: string[][];
  lines: number[];
  header?: Header;
}

async function readAs(head: Uint8Array, delimiter: string, options: ReadOptions): Promise<Dialect> {
  async function* blocks() {
    yield head.subarray(0, HEAD_BYTES);
  }
  const dialect: Dialect = { delimiter, rows: [], lines: [] };
  for await (const records of cutRecords(blocks(), new CsvFramer(delimiter, 0))) {
    for (let at = 0; at < countRecords(records) && dialect.rows.length < LIMITS.headerRows; at++) {
      dialect.rows.push(splitCells(roughText(records, at), delimiter).map((cell) => cell.trim()));
      dialect.lines.push(records.spans[3 * at + 2]);
    }
  }
  return { ...dialect, header: findHeader(dialect.rows, options) };
}

/** The delimiter under which the start of a text has the best header. */
export async function findDialect(head: Uint8Array, options: ReadOptions): Promise<Dialect> {
  const delimiters = options.inputFormat === "tsv" ? ["\t"] : DELIMITERS;
  const dialects = await Promise.all(delimiters.map((delimiter) => readAs(head, delimiter, options)));
  const merit = ({ header, rows }: Dialect) => {
    if (!header) return likelyNames(rows).length;
    const width = header.layout.names.length;
    return 1e6 + header.merit * 1e5 + width;
  };
  const best = dialects.reduce((one, other) => (merit(other) > merit(one) ? other : one));
  const names = best.header?.layout.names;
  if (names?.length !== 1) return best;
  // Under the wrong delimiter a whole header is one cell, which may still hold the word "title".
  const split = dialects.find(({ delimiter }) => names[0].includes(delimiter) && options.column !== names[0]);
  return split ?? { ...best, delimiter: NO_DELIMITER };
}

/** Reads CSV, TSV and their like from UTF-8, finding the delimiter and the header. */
export async function* readDelimited(name: string, text: Blocks, options: ReadOptions): AsyncGenerator<Chunk> {
  let size = 0;
  let lines = 0;
  const [head, blocks] = await peek(text, (block) => {
    size += block.length;
    lines += countLines(block, 0, block.length);
    return size >= HEAD_BYTES || lines > LIMITS.headerRows;
  });
  const { delimiter, header, rows, lines: rowLines } = await findDialect(joinBytes(head), options);
  if (rows.length === 0 && size < HEAD_BYTES) return;
  if (!header) throw missingColumn(name, options.needs ?? "text", likelyNames(rows), options);
  const { layout } = header;
  checkLayout(name, layout, options);
  const headerLine = rowLines[header.row];
  if (header.row > 0) options.onNote?.(`${name}: the header is line ${headerLine}; what is above it is not data.`);
  let first = 1;
  for await (let records of cutRecords(blocks, new CsvFramer(delimiter, layout.names.length))) {
    let above = 0;
    while (records.spans[3 * above + 2] <= headerLine) above++;
    if (above > 0) records = sliceRecords(records, above, countRecords(records));
    if (countRecords(records) > 0) yield { syntax: { format: "csv", delimiter, layout }, records, first };
    first += countRecords(records);
  }
}
