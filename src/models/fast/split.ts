import { HASH_START, hashStep } from "../../text/hash.ts";
import { isWordCode } from "../../text/words.ts";
import { MOST_CHARACTERS } from "../clean-post.ts";

/** A text's words and signs, of which there are `count`. It is reused from text to text. */
export interface Split {
  count: number;
  hashes: Int32Array;
  /** Each one's start, then its end. */
  bounds: Int32Array;
}

export const emptySplit = (): Split => ({
  count: 0,
  hashes: new Int32Array(MOST_CHARACTERS),
  bounds: new Int32Array(2 * MOST_CHARACTERS),
});

const inWord = (code: number) =>
  code < 128 ? (code >= 97 && code <= 122) || (code >= 48 && code <= 57) : isWordCode(code);

/** Splits a clean text into runs of letters and digits, and single signs. */
export function splitText(text: string, into: Split): Split {
  const { hashes, bounds } = into;
  const { length } = text;
  let count = 0;
  for (let at = 0; at < length;) {
    const start = at;
    let code = text.charCodeAt(at++);
    if (code === 32) continue;
    let hash = hashStep(HASH_START, code);
    if (inWord(code)) {
      for (; at < length; at++) {
        code = text.charCodeAt(at);
        if (!inWord(code)) break;
        hash = hashStep(hash, code);
      }
    } else if (code >= 0xd800 && code < 0xdc00 && at < length) hash = hashStep(hash, text.charCodeAt(at++));
    hashes[count] = hash;
    bounds[2 * count] = start;
    bounds[2 * count++ + 1] = at;
  }
  into.count = count;
  return into;
}
