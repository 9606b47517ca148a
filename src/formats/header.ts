import { BaitmeterError } from "../error.ts";
import { findLayout, isKnownName, type Layout, listNames, missingColumn, requiredRoles } from "./columns.ts";
import type { ReadOptions } from "./options.ts";

export interface Header {
  /** Its place among the rows that were searched. */
  row: number;
  layout: Layout;
  /** Higher for a row that is more surely a header. */
  merit: number;
}

const filled = (cells: readonly string[]) => cells.filter((cell) => cell !== "").length;

/** The header among a table's first rows, below any title: the row that names the needed column and most others. */
export function findHeader(rows: readonly (readonly string[])[], options: ReadOptions): Header | undefined {
  let best: Header | undefined;
  for (const [row, cells] of rows.entries()) {
    const layout = findLayout(cells, options);
    const place = layout.places[options.needs ?? "text"];
    if (!place || place.path) continue;
    const known = new Set(cells.filter(isKnownName)).size;
    const wide = filled(cells) >= Math.max(...rows.slice(row + 1, row + 6).map(filled));
    // A row as wide as those below it is the header, so no data row below can be taken for one.
    if (best && known < 2 && !wide) continue;
    if (!best || known > 0) best = { row, layout, merit: 2 * known + Number(wide) };
    if (known > 1 || (wide && !isDetail(rows, row))) break;
  }
  return best;
}

/** Whether a row is one of the "Title, Weekly export" pairs that stand above a wider table. */
function isDetail(rows: readonly (readonly string[])[], row: number): boolean {
  const width = filled(rows[row]);
  return width <= 2 && rows.slice(row + 1).some((cells) => filled(cells) > width && cells.some(isKnownName));
}

/** The names to offer when no header was found: those of the first row that is as wide as most. */
export function likelyNames(rows: readonly (readonly string[])[]): string[] {
  const typical = rows.map(filled).sort((a, b) => a - b)[rows.length >> 1];
  return rows.find((cells) => filled(cells) >= typical)?.filter(Boolean) ?? [];
}

/** Throws if a table lacks a column that it must have, or has two that could be the headline. */
export function checkLayout(name: string, layout: Layout, options: ReadOptions): void {
  for (const role of requiredRoles(options.needs ?? "text", options)) {
    if (!layout.places[role]) throw missingColumn(name, role, layout.names.filter(Boolean), options);
  }
  if (options.needs && options.needs !== "text") return;
  if (layout.rivals.length > 0) {
    throw new BaitmeterError(
      `${name} has several headline columns: pick one of ${listNames(layout.rivals)} with --column.`,
    );
  }
  const [used, ...others] = layout.texts.map(({ column }) => layout.names[column]);
  if (others.length > 0 && used !== "postText") {
    options.onNote?.(`${name}: the headline is column "${used}"; --column picks another, such as "${others[0]}".`);
  }
}
