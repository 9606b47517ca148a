import { type Chunk, rowsOf, splitChunk } from "./chunk.ts";
import { isObject, missingColumn, requiredRoles } from "./columns.ts";
import { checkLayout } from "./header.ts";
import type { ReadOptions } from "./options.ts";
import { type Row, valueFor } from "./row.ts";

/** The dotted paths of the plain values in a record. */
function pathsIn(name: string, value: unknown, levels: number): string[] {
  if (!isObject(value) || levels === 0) return [name];
  return Object.entries(value).flatMap(([key, inner]) => pathsIn(`${name}.${key}`, inner, levels - 1));
}

function candidates(rows: readonly Row[]): string[] {
  const paths = rows.flatMap(
    ({ layout, cells }) => layout?.names.flatMap((name, at) => pathsIn(name, cells?.[at], 3)) ?? [],
  );
  return [...new Set(paths)];
}

/**
 * Throws if none of an input's first records has a key that is needed. One record may lack its headline, but when all
 * do it goes by another name, and a run of `empty` rows would hide that.
 */
export function checkRows(name: string, chunk: Chunk, options: ReadOptions): void {
  const [start] = splitChunk(chunk, 200);
  const rows = rowsOf(start).filter((row) => row.layout);
  const others = rows.some(({ layout }) => layout?.names.some((_, at) => at !== layout.places.id?.column));
  if (!others) return;
  const roles = requiredRoles(options.needs ?? "text", options);
  for (const role of roles) {
    if (!rows.some((row) => valueFor(row, role) !== undefined))
      throw missingColumn(name, role, candidates(rows), options);
  }
  const whole = rows.find(({ layout }) => roles.every((role) => layout?.places[role]));
  if (whole?.layout) checkLayout(name, whole.layout, options);
}
