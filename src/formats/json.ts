import { findLayout, isObject, type Layout } from "./columns.ts";
import { LIMITS, TOO_DEEP } from "./limits.ts";
import type { ColumnOptions } from "./options.ts";
import { type Row, tableRow, unreadableRow } from "./row.ts";

const LONG_NUMBER = /[:,[]\s{0,200}-?\d{16}/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?\d[\d.eE+-]*|-?Infinity|NaN/g;

/** Throws if a text has more levels, or more objects and lists, than may be parsed. */
function checkNesting(text: string): void {
  if (text.length <= LIMITS.depth) return;
  // Counting brackets is far quicker than following strings, and settles nearly every record.
  let brackets = 0;
  for (const bracket of "[{") {
    for (let at = text.indexOf(bracket); at >= 0 && brackets <= LIMITS.depth; at = text.indexOf(bracket, at + 1))
      brackets++;
  }
  if (brackets <= LIMITS.depth) return;
  let count = 0;
  let depth = 0;
  let quoted = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') quoted = !quoted;
    else if (quoted) at += Number(character === "\\");
    else if (character === "]" || character === "}") depth--;
    else if (character === "[" || character === "{") {
      if (++depth > LIMITS.depth) throw new Error(TOO_DEEP);
      if (++count > LIMITS.elements) throw new Error(`over the limit of ${LIMITS.elements} objects and lists`);
    }
  }
}

function exactToken(token: string): string {
  if (/^-?\d{16,}$/.test(token)) return `"${token}"`;
  return /^(?:-?Infinity|NaN)$/.test(token) ? "null" : token;
}

/**
 * `JSON.parse`, within the limits. A whole number of 16 digits or more becomes a string, because it is an id that a
 * double would round, and Python's NaN becomes null. An error's message completes "it is…".
 */
export function parseJson(text: string): unknown {
  checkNesting(text);
  try {
    const exact = LONG_NUMBER.test(text) || text.includes("NaN") || text.includes("Infinity");
    return JSON.parse(exact ? text.replace(STRING_OR_NUMBER, exactToken) : text);
  } catch (error) {
    // The engine's message may quote the record, and differs between versions.
    const position = /position (\d+)/.exec(String(error));
    throw new Error(`not valid JSON${position ? ` (at character ${Number(position[1]) + 1})` : ""}`);
  }
}

/** Turns JSON values into rows. Records mostly share their keys, so what those mean is worked out once. */
export function jsonRows(options: ColumnOptions): (value: unknown, number: number, line?: number) => Row {
  const layouts = new Map<string, Layout>();
  let layout = findLayout([], options);
  return (value, number, line) => {
    if (typeof value === "string" || value === null) return { id: `${number}`, post: value ?? "", line };
    if (!isObject(value)) return unreadableRow(number, line, "it is neither an object nor a string");
    const names = Object.keys(value);
    if (names.length > LIMITS.columns) return unreadableRow(number, line, `it has over ${LIMITS.columns} keys`);
    if (names.length !== layout.names.length || names.some((name, at) => name !== layout.names[at])) {
      const key = JSON.stringify(names);
      layout = layouts.get(key) ?? findLayout(names, options);
      layouts.set(key, layout);
    }
    return tableRow(layout, Object.values(value), number, line);
  };
}
