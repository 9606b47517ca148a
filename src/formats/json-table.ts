import { BaitmeterError } from "../error.ts";
import { findLayout, isObject, listNames, valueAt } from "./columns.ts";
import { jsonRows } from "./json.ts";
import type { ReadOptions } from "./options.ts";
import { valueFor } from "./row.ts";

const PLACES_SEARCHED = 1000;

/** The lists of objects within a value, by dotted path. */
function listsIn(value: unknown, path: string[], found: Map<string, unknown[]>): Map<string, unknown[]> {
  if (Array.isArray(value) && value.some(isObject)) found.set(path.join("."), value);
  else if (isObject(value) && path.length < 4) {
    for (const key of Object.keys(value).slice(0, PLACES_SEARCHED)) listsIn(value[key], [...path, key], found);
  }
  return found;
}

/** The records of a table that pandas wrote: split into columns and data, by column, or by index. */
function frameRecords(top: Record<string, unknown>, fits: (record: unknown) => boolean): unknown[] | undefined {
  const { columns, data } = top;
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray)) {
    return data.map((cells) => Object.fromEntries(cells.map((cell, at) => [columns[at], cell])));
  }
  const values = Object.values(top);
  const numbered = (value: unknown) => Array.isArray(value) || (isObject(value) && /^\d+$/.test(Object.keys(value)[0]));
  if (values.length === 0 || !values.every(numbered)) {
    return values.length > 1 && values.every(isObject) && values.slice(0, 100).every(fits) ? values : undefined;
  }
  const indexes = Object.keys(values[0] as object);
  if (values.some((column) => Object.keys(column as object).length !== indexes.length)) return undefined;
  const names = Object.keys(top);
  return indexes.map((index) =>
    Object.fromEntries(names.map((name, column) => [name, valueAt(values, { column, path: [index] })])),
  );
}

/** The records that a JSON object wraps, as an API's answer or a data frame does; undefined if it is itself one record. */
export function wrappedRecords(
  name: string,
  top: Record<string, unknown>,
  options: ReadOptions,
): unknown[] | undefined {
  const role = options.needs ?? "text";
  const rowOf = jsonRows(options);
  const fits = (record: unknown) => valueFor(rowOf(record, 1), role) !== undefined;
  const lists = listsIn(top, [], new Map());
  if (options.sheet !== undefined) {
    if (lists.has(options.sheet)) return lists.get(options.sheet);
    throw new BaitmeterError(
      `${name} has no list "${options.sheet}": give --sheet one of ${listNames([...lists.keys()])}.`,
    );
  }
  const own = findLayout(Object.keys(top), options);
  const ownText = valueAt(Object.values(top), own.places[role]);
  // A wrapper may well have a title, but what has a text or headline of its own is a post, whatever else it holds.
  const isPost = typeof ownText === "string" && !/^title$/i.test(own.names[own.places[role]?.column ?? 0]);
  if (isPost || ("postText" in top && !isObject(top.postText))) return undefined;
  const fitting = [...lists].filter(([, list]) =>
    list.slice(0, 100).some((record) => isObject(record) && fits(record)),
  );
  if (fitting.length > 1) {
    throw new BaitmeterError(
      `${name} has several lists of posts: pick one of ${listNames(fitting.map(([path]) => path))} with --sheet.`,
    );
  }
  if (fitting.length === 1) return fitting[0][1];
  if (lists.size === 1 && ownText === undefined) return [...lists.values()][0];
  return frameRecords(top, fits);
}
