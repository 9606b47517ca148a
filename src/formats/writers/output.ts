import type { Row } from "../row.ts";
import { csvWriter, placesOf } from "./csv-writer.ts";
import { jsonWriter, tiraWriter } from "./json-writer.ts";
import { tableWriter } from "./table-writer.ts";
import type { Output, Writer } from "./writer.ts";

/** An output that has room for no input's columns yet. */
export function emptyOutput(format: Output["format"], { explain = false, sources = false } = {}): Output {
  return { format, explain, sources, columns: [], added: [], idWidth: 8 };
}

/** The output with room for what these rows hold. */
export function widenOutput(output: Output, rows: readonly Row[]): Output {
  const columns = [...output.columns];
  const added = new Set(output.added);
  for (const layout of new Set(rows.map((row) => row.layout))) {
    if (!layout) continue;
    const had = new Set(placesOf(columns, layout.names));
    columns.push(...layout.names.filter((_, at) => !had.has(at)));
    if (!layout.places.id || layout.places.id.path) added.add("id");
  }
  if (rows.some((row) => !row.layout && (!row.problem || row.url !== undefined))) added.add("id").add("headline");
  if (rows.some((row) => row.url !== undefined)) added.add("url");
  if (columns.length === 0 && rows.length > 0) added.add("id");
  const idWidth = rows.reduce((width, { id }) => Math.min(20, Math.max(width, id.length)), output.idWidth);
  return { ...output, columns, idWidth, added: (["id", "headline", "url"] as const).filter((name) => added.has(name)) };
}

export function writerFor(output: Output): Writer {
  if (output.format === "tira") return tiraWriter();
  if (output.format === "table") return tableWriter(output);
  return output.format === "csv" || output.format === "tsv" ? csvWriter(output) : jsonWriter(output);
}
