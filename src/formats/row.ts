import type { Post, PostInput } from "../post.ts";
import { type Layout, type Role, valueAt } from "./columns.ts";

/** One record of an input, read. Rows hold only plain data, so they can be sent to workers. */
export interface Row {
  /** The record's own id, else its number from 1. */
  id: string;
  post: PostInput;
  /** Where the record starts, in formats that have lines or rows. */
  line?: number;
  /** Its place among the records, where it has no line. */
  number?: number;
  /** Why it could not be read, with its place. */
  problem?: string;
  /** A table's or record's values, and what each of them holds. */
  cells?: readonly unknown[];
  layout?: Layout;
  /** What a page or feed item shows. */
  headline?: string;
  url?: string;
  /** Whether its post is the page at `url` itself, and not a link to that. */
  isPage?: boolean;
  /** Paths or addresses of the post's pictures. The edge that may open them turns them into `post.pictures`. */
  pictures?: readonly string[];
  missingPictures?: readonly string[];
}

/** Where a row is in its input, for a message. */
export function placeOf({ line, number, id }: Pick<Row, "line" | "number" | "id">): string {
  return line === undefined ? `record ${number ?? id}` : `line ${line}`;
}

export function unreadableRow(number: number, line: number | undefined, cause: string): Row {
  const id = `${number}`;
  return { id, post: "", line, problem: `${placeOf({ id, line })}: ${cause}` };
}

/** The raw value that a row has for a role. */
export function valueFor({ cells, layout }: Row, role: Role): unknown {
  return cells && layout && valueAt(cells, layout.places[role]);
}

/** A value as text; undefined if it is an object, which has no one text. */
export function textOf(value: unknown, separator = " "): string | undefined {
  if (typeof value === "string") return value;
  if (value === null || value === undefined) return "";
  if (typeof value !== "object") return String(value);
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? "" : value.toISOString();
  if (!Array.isArray(value)) return undefined;
  const parts = value.map((part) => textOf(part, separator));
  return parts.includes(undefined) ? undefined : parts.join(separator);
}

function listOf(value: unknown): string[] {
  return Array.isArray(value) ? value.map((part) => textOf(part) ?? "") : (textOf(value) ?? "").split("\n");
}

function withArticle(row: Row, text: string): void {
  const post: Post = { text };
  for (const role of ["title", "description", "keywords"] as const) {
    const value = textOf(valueFor(row, role), role === "keywords" ? ", " : " ");
    if (value) post[role] = value;
  }
  for (const role of ["paragraphs", "captions"] as const) {
    const value = valueFor(row, role);
    if (value) post[role] = listOf(value);
  }
  row.post = post;
  const pictures = valueFor(row, "pictures");
  if (pictures) row.pictures = listOf(pictures).filter(Boolean);
}

function isTotals(cells: readonly unknown[], text: string): boolean {
  const [first] = cells;
  return (
    cells.length > 1 &&
    typeof first === "string" &&
    (text === "" || text === first) &&
    /^(?:grand )?totals?:?$/i.test(first)
  );
}

/** The row for the values of the `number`th record of a table. */
export function tableRow(layout: Layout, cells: readonly unknown[], number: number, line?: number): Row {
  let value = valueAt(cells, layout.texts[0]);
  for (let at = 1; at < layout.texts.length; at++) {
    // The article's title is left where it is: the judge turns to it, as it does for a post given to the library.
    if (layout.texts[at].column !== layout.places.title?.column) value ??= valueAt(cells, layout.texts[at]);
  }
  const text = textOf(value);
  const own = layout.places.id && textOf(valueAt(cells, layout.places.id));
  const row: Row = { id: own || `${number}`, post: text ?? "", line, number, cells, layout };
  if (text === undefined)
    row.problem = `${placeOf(row)}: its headline is an object, not text (give a path with --column)`;
  else if (text.length < 13 && isTotals(cells, text))
    row.problem = `${placeOf(row)}: it is a row of totals, not a post`;
  else if (layout.article) withArticle(row, text);
  return row;
}
