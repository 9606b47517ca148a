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

/** The header among a table's first rows, below any title: the first row that names the needed column. */
export function findHeader(rows: readonly (readonly string[])[], options: ReadOptions): Header | undefined {
  let best: (Header & { known: number; width: number }) | undefined;
  for (const [row, cells] of rows.entries()) {
    const layout = findLayout(cells, options);
    const place = layout.places[options.needs ?? "text"];
    if (!place || place.path) continue;
    const known = new Set(cells.filter(isKnownName)).size;
    const width = filled(cells);
    // Below a row as wide as itself, one known word is a value, such as "post" in a column of kinds.
    if (known < 2 && row > 0 && width > 1 && filled(rows[row - 1]) >= width && options.column === undefined) continue;
    const below = rows.slice(row + 1, row + 6).map(filled);
    const fitsBelow = 2 * below.filter((other) => other === width).length > below.length;
    if (!best || known > best.known || (known > 0 && width > best.width && fitsBelow)) {
      best = { row, layout, known, width, merit: 2 * known + Number(fitsBelow) };
    }
    // Only a title, or a detail such as "Title, Weekly export", may yet give way to a later row.
    if (best.known > 1 || best.width > 2) break;
  }
  return best;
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
