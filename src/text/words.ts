import { LINK } from "./normalise.ts";

const WORD_CHARACTER = /[\p{L}\p{N}\p{M}_]/u;
/** 0: not looked up yet. 1: part of a word. 2: not. */
const classes = new Uint8Array(0x10000);

/** Whether a UTF-16 code unit is a letter, digit, mark or underscore, in any script. */
export function isWordCode(code: number): boolean {
  classes[code] ||= WORD_CHARACTER.test(String.fromCharCode(code)) ? 1 : 2;
  return classes[code] === 1;
}

/** Room for long words and for scripts written without spaces, which a count of words alone would not bound. */
export const CHARACTERS_A_WORD = 20;

/** The start of a normalised text: at most `limit` words, and 20 characters for each of those. */
export function firstWords(text: string, limit: number): string {
  if (text.length < 2 * limit) return text;
  const longest = limit * CHARACTERS_A_WORD;
  const start = text.length > longest ? text.slice(0, longest).toWellFormed() : text;
  let space = -1;
  for (let words = 0; words < limit; words++) {
    space = start.indexOf(" ", space + 1);
    if (space < 0) return start;
  }
  return start.slice(0, space);
}

/** The number of words in a normalised text. */
export function countWords(text: string): number {
  let words = text ? 1 : 0;
  for (let space = text.indexOf(" "); space >= 0; space = text.indexOf(" ", space + 1)) words++;
  return words;
}

export interface Span {
  start: number;
  end: number;
}

const WORD =
  /[\p{L}\p{N}](?:[\p{L}\p{N}\p{M}_]|['’\p{Cf}]{1,8}(?=[\p{L}\p{N}])|[.,](?=\d)){0,1000}|\p{Extended_Pictographic}/gu;

/** Where the first `limit` words of a raw text are, as a reader would count them. Links are not words. */
export function wordSpans(raw: string, limit: number): Span[] {
  const spans: Span[] = [];
  for (const { index, 0: word } of raw.replace(LINK, (link) => " ".repeat(link.length)).matchAll(WORD)) {
    if (spans.push({ start: index, end: index + word.length }) === limit) break;
  }
  return spans;
}

/** Whether a normalised text has anything that `wordSpans` would find. */
export function hasWords(text: string): boolean {
  const first = text.charCodeAt(0);
  return (first >= 97 && first <= 122) || /[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(text);
}
