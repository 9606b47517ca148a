import { textOf } from "../row.ts";

/** Without this mark Excel reads UTF-8 as the machine's old code page. */
export const BYTE_ORDER_MARK = "\ufeff";

// Semicolons and tabs are quoted too, because some spreadsheets split on them whatever the file's own delimiter is.
const NEEDS_QUOTES = /[",;\t\r\n]|^ | $/;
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
