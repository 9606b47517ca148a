import { stemmer } from "stemmer";
import { HASH_START, hashStep, hashText } from "../../text/hash.ts";
import { isWordCode } from "../../text/words.ts";

/** The paper's own list. A usual one would delete "you", "this" and "what", which are the signal. */
const STOP_WORDS = new Set("and are been did for had has have that the was were who will".split(" "));
const TAG = /<[^<>]+>/g;
const DROPPED = 0;
const CACHE_BITS = 16;

/** A word as the paper cleans it: its Porter stem with `[n]` for each number, or "" if it is left out. */
export function stemOf(word: string): string {
  if (STOP_WORDS.has(word) || (word.length <= 2 && !/^\p{Nd}+$/u.test(word))) return "";
  return stemmer(word).replace(/\p{Nd}+/gu, "[n]");
}

/** Turns the normalised parts of a field into the hashes of their stems, in order. */
export type Stemming = (parts: readonly string[]) => Int32Array;

/** `names`, if given, is filled with the stem behind each hash. */
export function stemming(names?: Map<number, string>): Stemming {
  // Stemming is most of the work, so recent words are remembered: two hashes of the word, then its stem's.
  const cache = new Int32Array(4 << CACHE_BITS);
  let found = new Int32Array(1024);

  function addStems(text: string, start: number): number {
    let count = start;
    for (let at = 0; at < text.length; at++) {
      const from = at;
      let first = HASH_START;
      let second = 1;
      for (; at < text.length; at++) {
        const code = text.charCodeAt(at);
        if (!(code >= 97 && code <= 122) && (code === 32 || !isWordCode(code))) break;
        first = hashStep(first, code);
        second = (Math.imul(second, 131) + code) | 0;
      }
      if (at === from) continue;
      const slot = (Math.imul(first, 0x9e3779b1) >>> (32 - CACHE_BITS)) << 2;
      if (cache[slot] !== first || cache[slot + 1] !== second) {
        const stem = stemOf(text.slice(from, at));
        cache[slot] = first;
        cache[slot + 1] = second;
        cache[slot + 2] = stem ? hashText(stem) : DROPPED;
        names?.set(cache[slot + 2], stem);
      }
      if (cache[slot + 2] !== DROPPED) found[count++] = cache[slot + 2];
    }
    return count;
  }

  return (parts) => {
    const room = parts.reduce((sum, part) => sum + part.length, 0);
    if (room > found.length) found = new Int32Array(2 * room);
    let count = 0;
    for (const part of parts.length > 1 ? new Set(parts) : parts) {
      count = addStems(part.includes("<") ? part.replace(TAG, " ") : part, count);
    }
    return found.slice(0, count);
  };
}
