import { isWordCode } from "../../text/words.ts";

const SPACE = 0x20;
const APOSTROPHE = 0x27;
const LETTER_S = 0x73;

function wordEnd(text: string, start: number): number {
  const inWord = (at: number) => at < text.length && isWordCode(text.charCodeAt(at));
  let end = start;
  for (;;) {
    while (inWord(end)) end++;
    if (text.charCodeAt(end) !== APOSTROPHE || !inWord(end + 1) || isPossessive(text, end)) return end;
    end++;
  }
}

function isPossessive(text: string, at: number): boolean {
  if (text.charCodeAt(at) !== APOSTROPHE || text.charCodeAt(at + 1) !== LETTER_S) return false;
  return at + 2 === text.length || !isWordCode(text.charCodeAt(at + 2));
}

/** Splits normalised text into at most `limit` words and marks. "won't" stays whole; "'s" is a token of its own. */
export function tokenise(text: string, limit = Number.POSITIVE_INFINITY): string[] {
  const tokens: string[] = [];
  for (let start = 0; start < text.length && tokens.length < limit;) {
    const code = text.codePointAt(start) as number;
    let end = start + 1;
    if (code > 0xffff || isPossessive(text, start)) end++;
    else if (isWordCode(code)) end = wordEnd(text, start);
    if (code !== SPACE) tokens.push(text.slice(start, end));
    start = end;
  }
  return tokens;
}

/** The name of a token's vector. As in the Google News vectors, "27" and "13" are both "##". */
export function vectorKey(token: string): string {
  const first = token.charCodeAt(0);
  return first >= 0x30 && first <= 0x39 ? token.replace(/\d{2,}/g, (digits) => "#".repeat(digits.length)) : token;
}
