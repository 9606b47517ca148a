import { BaitmeterError } from "../../error.ts";
import type { Chunk } from "../chunk.ts";
import { findLayout, keyOf, listNames, missingColumn } from "../columns.ts";
import { checkLayout, findHeader, type Header, likelyNames } from "../header.ts";
import { LIMITS } from "../limits.ts";
import type { ReadOptions } from "../options.ts";
import { placeOf, tableRow } from "../row.ts";
import { partsOf, type Source } from "../source.ts";
import { checkUnpacking } from "../unpack.ts";
import { openZip } from "../zip.ts";
import { readSheet, type SheetRow } from "./sheet.ts";
import { readWorkbook, type Sheet } from "./workbook.ts";

interface Survey {
  sheet: Sheet;
  top: string[][];
  header?: Header;
}

async function survey(sheet: Sheet, rows: AsyncIterable<SheetRow[]> | never[], options: ReadOptions): Promise<Survey> {
  const top: string[][] = [];
  for await (const some of rows) {
    for (const { cells } of some.slice(0, LIMITS.headerRows - top.length))
      top.push(Array.from(cells, (cell) => cell ?? ""));
    if (top.length === LIMITS.headerRows) break;
  }
  return { sheet, top, header: findHeader(top, options) };
}

function wantedSheets(name: string, sheets: Sheet[], wanted: string | undefined): Sheet[] {
  if (wanted === undefined) return sheets.filter(({ hidden }) => !hidden);
  const sheet =
    sheets.find((one) => one.name === wanted) ??
    sheets.find((one) => keyOf(one.name) === keyOf(wanted)) ??
    sheets[Number(wanted) - 1];
  if (sheet) return [sheet];
  throw new BaitmeterError(
    `${name} has no sheet "${wanted}": give --sheet one of ${listNames(sheets.map((one) => one.name))}.`,
  );
}

/** The one sheet that has headlines; undefined if the workbook is empty. */
function choose(name: string, surveys: Survey[], options: ReadOptions): Required<Survey> | undefined {
  const filled = surveys.filter(({ top }) => top.length > 0);
  const tables = filled.filter((one): one is Required<Survey> => one.header !== undefined);
  // A cover sheet may have a cell that says "Title", but it has no other column that is known.
  const sure = tables.filter(({ header, top }) => header.merit > 1 && top.length > header.row + 1);
  const fitting = sure.length > 0 ? sure : tables;
  if (fitting.length === 1 || filled.length === 0) return fitting[0];
  if (filled.length === 1) throw missingColumn(name, options.needs ?? "text", likelyNames(filled[0].top), options);
  const names = listNames((fitting.length > 0 ? fitting : filled).map(({ sheet }) => sheet.name));
  const cause =
    fitting.length > 0 ? "several sheets with headlines" : "no sheet with a headline column that is known by name";
  throw new BaitmeterError(
    `${name} has ${cause}: pick one of ${names} with --sheet${fitting.length > 0 ? "" : ", and its column with --column"}.`,
  );
}

/** Reads the sheet of a workbook that has the headlines, without holding more than its shared text. */
export async function* readXlsx(source: Source, options: ReadOptions): AsyncGenerator<Chunk> {
  const { name } = source;
  const parts = await partsOf(source);
  const zip = await openZip(name, parts);
  const book = await readWorkbook(name, zip);
  const rowsIn = (sheet: Sheet) => {
    const part = zip.open(sheet.part);
    return part ? readSheet(part, book) : [];
  };
  const surveys: Survey[] = [];
  for (const sheet of wantedSheets(name, book.sheets, options.sheet))
    surveys.push(await survey(sheet, rowsIn(sheet), options));
  const chosen = choose(name, surveys, options);
  if (!chosen) return;
  const { sheet, header, top } = chosen;
  // Columns with no name, such as notes in the margin, are still the user's.
  const width = Math.max(...top.slice(header.row).map((cells) => cells.length));
  const layout = findLayout(
    Array.from({ length: width }, (_, at) => top[header.row][at] ?? ""),
    options,
  );
  checkLayout(name, layout, options);
  let number = -header.row - 1;
  let text = 0;
  for await (const some of rowsIn(sheet)) {
    const rows = some.flatMap(({ cells, line, errors }) => {
      if (++number <= 0) return [];
      const row = tableRow(layout, cells, number, line);
      const column = layout.places.text?.column ?? -1;
      if (errors?.includes(column))
        row.problem = `${placeOf(row)}: its headline is a formula with no result (${cells[column]})`;
      // Shared strings let a small file repeat one long text without end.
      text += cells[column]?.length ?? 0;
      return [row];
    });
    checkUnpacking(name, parts.byteLength, text);
    if (rows.length > 0) yield { rows };
  }
}
