import { BaitmeterError } from "../../error.ts";
import { LIMITS, TOO_LONG } from "../limits.ts";
import type { Source } from "../source.ts";
import { streamXml } from "./stream-xml.ts";
import { unescapeCell, type Workbook } from "./workbook.ts";

/** A row that has something in it. Cells are text, so that long ids stay exact; empty ones are holes. */
export interface SheetRow {
  line: number;
  cells: string[];
  /** The columns that hold an error such as #N/A, or a formula that was never worked out. */
  errors?: number[];
}

function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; at < 4 && reference.charCodeAt(at) >= 0x41; at++)
    column = 26 * column + (reference.charCodeAt(at) & 0x1f);
  return column - 1;
}

function cellText(raw: string, { t: type = "n", s: style }: Record<string, string>, book: Workbook): string {
  if (type === "s") return book.strings[Number(raw)] ?? "";
  if (type === "b") return raw === "1" ? "true" : "false";
  if (type !== "n") return unescapeCell(raw);
  const number = Number(raw);
  if (book.dateStyles[Number(style)] && number >= 0 && number < 3e6) {
    const moment = new Date(Math.round((number - book.epoch) * 86_400) * 1000).toISOString();
    return number < 1 ? moment.slice(11, 19) : moment.slice(0, Number.isInteger(number) ? 10 : 19).replace("T", " ");
  }
  // Excel writes 0.1 as 0.10000000000000001, and whole numbers of 16 digits or more with an exponent.
  return /^-?\d+$/.test(raw) || Number.isNaN(number) ? raw : String(number);
}

/** A sheet's rows, some at a time. */
export async function* readSheet(part: Source, book: Workbook): AsyncGenerator<SheetRow[]> {
  const ready: SheetRow[] = [];
  let row: SheetRow = { line: 0, cells: [] };
  let cell: Record<string, string> = {};
  let column = -1;
  let raw = "";
  let size = 0;
  let reading = false;
  let phonetic = false;
  let formula = false;

  function endCell(): void {
    if (column < 0 || column >= LIMITS.columns) return;
    const unworked = formula && raw === "" && cell.t !== "str";
    const text = unworked ? "#N/A" : raw && cellText(raw, cell, book).trim();
    if (text) row.cells[column] = text;
    if (!unworked && cell.t !== "e") return;
    row.errors ??= [];
    row.errors.push(column);
  }

  const pauses = streamXml(part, {
    open(tag, attributes) {
      reading = tag === "v" || (tag === "t" && !phonetic);
      phonetic ||= tag === "rPh";
      formula ||= tag === "f";
      if (tag === "row") {
        row = { line: Number(attributes.r) || row.line + 1, cells: [] };
        column = -1;
        size = 0;
      } else if (tag === "c") {
        cell = attributes;
        column = attributes.r ? columnOf(attributes.r) : column + 1;
        raw = "";
        formula = false;
      }
    },
    text(more) {
      if (!reading) return;
      raw += more;
      size += more.length;
      if (size > LIMITS.recordBytes)
        throw new BaitmeterError(`Cannot read ${part.name}, row ${row.line}: ${TOO_LONG}.`);
    },
    close(tag) {
      reading = false;
      phonetic &&= tag !== "rPh";
      if (tag === "c") endCell();
      else if (tag === "row" && row.cells.length > 0) ready.push(row);
    },
  });
  for await (const _ of pauses) if (ready.length > 0) yield ready.splice(0);
}
