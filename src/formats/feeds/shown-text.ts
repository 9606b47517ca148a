import { decodeHTMLStrict } from "entities/decode";
import { oneLine } from "../markup.ts";

const INLINE = "a|abbr|b|big|cite|code|del|em|font|i|ins|mark|nobr|q|s|small|span|strike|strong|sub|sup|tt|u|wbr";
const BLOCK = "blockquote|br|div|figure|figcaption|h[1-6]|hr|img|li|ol|p|pre|table|tbody|td|tr|ul";
const TAG = new RegExp(`</?(?:(${INLINE})|${BLOCK})(?:\\s[^<>]*)?/?>`, "gi");
const SURELY_HTML = new RegExp(`</(?:${INLINE}|${BLOCK}|script|style)>|<br\\s?/?>|<img\\s[^<>]*=`, "i");
const UNSEEN = /<(script|style)\b[^<>]*>.*?(?:<\/\1>|$)|<!--.*?(?:-->|$)/gis;
/** Longer than any title, and than what a model reads of a description. */
const MOST_CHARACTERS = 100_000;

/**
 * What a reader sees of a feed's text. RSS does not say whether a title is HTML, so tags are dropped only where they
 * are used as tags: "Why <b> is not bold" keeps its own.
 */
export function shownText(raw: string, html = false): string {
  let text = raw.slice(0, MOST_CHARACTERS).replace(/^\s*<!\[CDATA\[(.*)\]\]>\s*$/s, "$1");
  // Publishers escape text that is already escaped, so a second round is often needed.
  for (let round = 0; round < 2; round++) {
    // In declared HTML, tags that only appear after decoding were escaped on purpose.
    if (html ? round === 0 : SURELY_HTML.test(text)) {
      text = text.replace(UNSEEN, " ").replace(TAG, (_, inline) => (inline ? "" : " "));
    }
    text = decodeHTMLStrict(text);
  }
  return oneLine(text);
}
