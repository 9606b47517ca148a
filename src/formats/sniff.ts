import { isKnownName } from "./columns.ts";
import { findDialect } from "./delimited.ts";
import type { InputFormat, ReadOptions } from "./options.ts";
import type { Source } from "./source.ts";

const BY_EXTENSION: [RegExp, InputFormat][] = [
  [/\.(?:csv|tsv|tab|psv)$/i, "csv"],
  [/\.(?:jsonl|ndjson)$/i, "jsonl"],
  [/\.json$/i, "json"],
  [/\.(?:html?|xhtml)$/i, "page"],
  [/\.(?:rss|atom|rdf|xml)$/i, "feed"],
  [/\.opml$/i, "opml"],
];

const BY_TYPE: [RegExp, InputFormat][] = [
  [/^text\/(?:csv|tab-separated-values)/i, "csv"],
  [/^[^;]*html/i, "page"],
  [/^[^;]*json/i, "json"],
];

const PROLOGUE = /<\?[^>]*>|<!--.*?(?:-->|$)|<!doctype(?! html)[^>[]*(?:\[[^\]]*\]\s*)?>|\s+/isy;

/** The format that a source's first bytes give away, whatever it is called. */
export function binaryFormat(head: Uint8Array): "xlsx" | "parquet" | "gzip" | "xls" | undefined {
  const start = String.fromCharCode(...head.subarray(0, 4));
  if (start === "PK\x03\x04" || start === "PK\x05\x06") return "xlsx";
  if (start === "PAR1" && head[4] < 0x20) return "parquet";
  if (start === "\xd0\xcf\x11\xe0") return "xls";
  return start.startsWith("\x1f\x8b") ? "gzip" : undefined;
}

/** The format that a source's name or media type claims. */
export function claimedFormat({ name, url, contentType }: Source): InputFormat | undefined {
  const path = (url ? new URL(url).pathname : name).replace(/\.gz$/i, "");
  const byName = BY_EXTENSION.find(([pattern]) => pattern.test(path))?.[1];
  return BY_TYPE.find(([pattern]) => pattern.test(contentType ?? ""))?.[1] ?? byName;
}

/** Whether a text starts as a page, a feed or a subscription list. */
export function markupFormat(text: string): "page" | "feed" | "opml" | undefined {
  let start = 0;
  for (PROLOGUE.lastIndex = 0; PROLOGUE.test(text);) start = PROLOGUE.lastIndex;
  const root = /^<(?:[\w.-]+:)?(!doctype html|[a-z]+)(?:[\s>/]|$)/i
    .exec(text.slice(start, start + 100))?.[1]
    .toLowerCase();
  if (root === "rss" || root === "rdf" || root === "feed") return "feed";
  if (root === "opml") return "opml";
  if (root && /^(?:!doctype html|html|head|body|meta|title)$/.test(root)) return "page";
  return /^\s*<\?xml/.test(text) ? "feed" : undefined;
}

/** Whether one line of JSON is a feed or an API's answer, and not the first of many records. */
function wrapsRecords(line: string): boolean {
  return (
    /^.{0,1000}jsonfeed\.org/.test(line) ||
    /^\{(?:\s*"(?:status|kind|count|total\w*)"\s*:[^,]{1,50},){0,4}\s*"(?:posts|items|articles|results|records|rows|data)"\s*:\s*\[\s*\{/.test(
      line,
    )
  );
}

function jsonFormat(text: string, claimed: InputFormat | undefined): InputFormat | undefined {
  const start = text.replace(/^\s*(?:```\w*|\/\/.*)/, "").trimStart();
  const [first, second = ""] = start.split(/[\r\n]+/, 2);
  // "[Video] Man bites dog" is a headline, so a bracket alone is not enough.
  if (/^\[\s*(?:\{\s*(?:["}]|$)|"(?:[^"\\\n]|\\.)*"\s*(?:,|\]\s*$)|\[\s*[["]|\]\s*$|$)/.test(start.slice(0, 20_000)))
    return "json";
  if (!/^\{\s*(?:"|\}|$)/.test(first)) return undefined;
  if (first.trim() === "{") return "json";
  if (second.startsWith("{")) return "jsonl";
  return claimed === "json" || (claimed !== "jsonl" && wrapsRecords(first)) ? "json" : "jsonl";
}

/** Whether the start of a text is a table's header, and not headlines that happen to hold commas and the word "title". */
async function startsAsTable(head: Uint8Array, options: ReadOptions): Promise<boolean> {
  const { header, rows } = await findDialect(head, options);
  if (options.column !== undefined) return true;
  const names = header?.layout.names ?? rows[0] ?? [];
  const known = names.filter(isKnownName).length;
  if (header && header.row > 0) return known > 1;
  const sentence = names.some((name) => name.split(" ").length > 3 || /[?!]$/.test(name));
  if (!header) return known > 1 || (names.length > 1 && names.some((name) => /^id$/i.test(name)) && !sentence);
  const even = rows.slice(1, 4).every((cells) => cells.length === names.length);
  return known > 1 || (known === 1 && names.length === 1) || (names.length > 1 && even && !sentence);
}

/** The format of a text, from its start (as UTF-8) and what it claims to be. */
export async function sniffFormat(head: Uint8Array, claimed: InputFormat | undefined, options: ReadOptions) {
  const text = new TextDecoder().decode(head);
  const found = markupFormat(text) ?? jsonFormat(text, claimed) ?? claimed;
  return found ?? ((await startsAsTable(head, options)) ? "csv" : "text");
}
