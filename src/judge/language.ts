import { type HashIndex, lookUp } from "../learn/hash-index.ts";
import type { Tensors } from "../learn/safetensors.ts";
import { tensorData } from "../models/model-file.ts";
import { HASH_START, hashStep } from "../text/hash.ts";
import { isWordCode } from "../text/words.ts";

/** What a model knows of its own language. Evidence is in tenths of a natural logarithm of odds; above 0 is "ours". */
export interface LanguageProfile {
  /** Each known word's evidence, plus `EVIDENCE_LIMIT` so that none is negative. */
  words: HashIndex;
  /** The evidence of each run of three letters, by `tripleSlot`, for words that are not known. */
  triples: Int8Array;
  /** The evidence of being unknown. */
  unknown: number;
  /** A text with less evidence than this is declined. */
  cut: number;
}

/** No one word counts for more than this, either way: names and quotations are foreign too. */
export const EVIDENCE_LIMIT = 50;
/** With this much, the rest of the text is not read. */
const CONVINCED = 90;
export const TRIPLE_SLOTS = 1 << 16;

const isLetter = (code: number) => (code >= 97 && code <= 122) || (code > 127 && isWordCode(code));
/** Thai, Lao, Chinese, Japanese and their neighbours put no spaces between words: each sign counts as one. */
const standsAlone = (code: number) => (code >= 0x2e80 && code < 0xa000) || (code >= 0xe00 && code < 0xf00);

/** Calls `visit` with each word of letters, until it returns true. Mentions, hashtags and codes are in no language. */
export function eachWord(text: string, visit: (hash: number, start: number, end: number) => unknown): void {
  for (let at = 0; at < text.length; at++) {
    let code = text.charCodeAt(at);
    if (code === 35 || code === 64 || code === 95 || (code >= 48 && code <= 57)) {
      while (at + 1 < text.length && isWordCode(text.charCodeAt(at + 1)) && !standsAlone(text.charCodeAt(at + 1))) at++;
    } else if (isLetter(code)) {
      const start = at;
      let hash = hashStep(HASH_START, code);
      while (!standsAlone(code) && at + 1 < text.length) {
        code = text.charCodeAt(at + 1);
        if (!isLetter(code) || standsAlone(code)) break;
        hash = hashStep(hash, code);
        at++;
      }
      if (visit(hash, start, at + 1)) return;
    }
  }
}

/** The slot of the letter at `at` with its two neighbours, where the word's edges count as letters. */
export function tripleSlot(text: string, at: number, start: number, end: number): number {
  const before = at > start ? text.charCodeAt(at - 1) : 1;
  const after = at + 1 < end ? text.charCodeAt(at + 1) : 1;
  return Math.imul(hashStep(hashStep(hashStep(HASH_START, before), text.charCodeAt(at)), after), 0x9e3779b1) >>> 16;
}

/** Returns a function that adds up the evidence that a normalised text is in the profile's language. */
export function evidenceMeter({ words, triples, unknown }: Omit<LanguageProfile, "cut">): (text: string) => number {
  let current = "";
  let total = 0;
  const add = (hash: number, start: number, end: number) => {
    const known = lookUp(words, hash);
    if (known >= 0) total += known - EVIDENCE_LIMIT;
    else {
      let evidence = unknown;
      for (let at = start; at < end; at++) evidence += triples[tripleSlot(current, at, start, end)];
      total += Math.max(evidence, -EVIDENCE_LIMIT);
    }
    return total >= CONVINCED;
  };
  return (text) => {
    current = text;
    total = 0;
    eachWord(text, add);
    return total;
  };
}

/** Returns a function that says whether a normalised text is clearly not in the model's language. */
export function languageGate(tensors: Tensors): (text: string) => boolean {
  const [unknown, cut] = tensorData(tensors, "language.levels", Int32Array);
  const words = tensorData(tensors, "language.words", Int32Array);
  const evidence = evidenceMeter({ words, triples: tensorData(tensors, "language.triples", Int8Array), unknown });
  return (text) => evidence(text) < cut;
}
