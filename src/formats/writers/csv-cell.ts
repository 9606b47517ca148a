import { textOf } from "../row.ts";
import { type ByteSink, specialCharacters } from "./byte-sink.ts";

/** Without this mark Excel reads UTF-8 as the machine's old code page. */
export const BYTE_ORDER_MARK = "\ufeff";

// Semicolons and tabs are quoted too, because some spreadsheets split on them whatever the file's own delimiter is.
const NEEDS_QUOTES = /[",;\t\r\n]|^ | $/;
const QUOTED = specialCharacters(/[",;\t\r\n]/);
const FORMULA = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
const NUMBER = /^[-+](?:\d[\d.,]*(?:e[-+]?\d+)?%?|[.,]\d+)?$/i;

/** Any value as the text of one cell. */
export function cellText(value: unknown): string {
  if (typeof value === "string") return value;
  if (typeof value !== "object" || value === null || value instanceof Date) return textOf(value) ?? "";
  return JSON.stringify(value, (_, inner) => (typeof inner === "bigint" ? `${inner}` : inner));
}

/** Text as a CSV cell. What a spreadsheet would run as a formula gets a leading `'`; numbers stay numbers. */
export function csvCell(text: string): string {
  if (text === "") return text;
  const first = text.charCodeAt(0);
  const safe = (first <= 0x40 || first > 0x7e) && FORMULA.test(text) && !NUMBER.test(text) ? `'${text}` : text;
  return NEEDS_QUOTES.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** Writes `csvCell(text)`. Most cells start with a letter or digit and need nothing done to them. */
export function writeCell(sink: ByteSink, text: string): void {
  if (text === "") return;
  const first = text.charCodeAt(0);
  const harmless = (first > 0x40 || (first >= 0x30 && first <= 0x39)) && text.charCodeAt(text.length - 1) !== 0x20;
  if (!harmless || !sink.plain(text, QUOTED)) sink.text(csvCell(text));
}
