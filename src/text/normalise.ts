import { foldLookAlikes } from "./look-alikes.ts";

/** Model files record this. Raise it with any change to what `normalise` returns. */
export const TEXT_RULES = 1;

/** Addresses with a scheme (or the stump of one, as in a cut tweet), with `www.`, or with a host and a path. */
export const LINK = /\b(?:https?:(?:\/\S*|(?!\S))|www\.\S+|(?<![\w.-])(?:[a-z\d-]{1,63}\.){1,4}[a-z]{2,6}\/\S+)/gi;

/** Anything that lower case alone would not settle. Most headlines have none of it. */
const IRREGULAR = /[^ -%'-.0-~]| {2}|^ | $|www\.|https?:/i;
const NOT_ASCII = /[^\t-\r -~]/;
const BEYOND_PUNCTUATION = /[^\t-\r -~\u00a0\u2013\u2014\u2018\u2019\u201c\u201d]/;
const INVISIBLE = /(?![\t-\r\u0085])[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}]/gu;
const ESCAPED = /&(amp|lt|gt);/gi;
const UNESCAPED: Record<string, string> = { amp: "&", lt: "<", gt: ">" };

function straighten(text: string): string {
  return text.replace(/[‘’‚‛ʼ′´]/g, "'").replace(/[“”„‟«»″]/g, '"');
}

/** All of `normalise` but for letter case. Only a teacher, which is never shipped, reads this. */
export function tidy(raw: string): string {
  let text = raw;
  if (NOT_ASCII.test(text)) {
    text = straighten(text);
    if (BEYOND_PUNCTUATION.test(text)) {
      text = foldLookAlikes(straighten(text.toWellFormed().replace(INVISIBLE, "").normalize("NFKC")));
    }
  }
  // Twitter escapes these three, and the corpora keep them so.
  if (text.includes("&")) text = text.replace(ESCAPED, (_, name: string) => UNESCAPED[name.toLowerCase()]);
  if (/\/|www\.|https?:/i.test(text)) text = text.replace(LINK, " ");
  return text.replace(/[\s\u0085]{2,}|[^\S ]|\u0085/g, " ").trim();
}

/**
 * The one form in which every model reads text: lower case, straight quotes and single spaces,
 * with no links, invisible characters or look-alike letters.
 */
export function normalise(raw: string): string {
  if (!IRREGULAR.test(raw)) return raw.toLowerCase();
  const text = tidy(raw);
  if (!BEYOND_PUNCTUATION.test(text)) return text.toLowerCase();
  // Going by way of capitals joins the letters that share one: ß and ss, ı and i, ς and σ.
  return text.toLowerCase().toUpperCase().toLowerCase().replaceAll("i\u0307", "i").normalize("NFC");
}
