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
  /** The `scriptBit` of each script that the model's own texts are not written in. */
  otherScripts: number;
  /** A text with less evidence than this is declined. */
  cut: number;
}

/** No one word counts for more than this, either way: names and quotations are foreign too. */
export const EVIDENCE_LIMIT = 50;
/** With this much, the rest of the text is not read. */
const CONVINCED = 90;
/** The evidence of a text, however short, that is all in other scripts. */
const ALIEN = -10_000;
export const TRIPLE_SLOTS = 1 << 16;

const isLetter = (code: number) => (code >= 97 && code <= 122) || (code > 127 && isWordCode(code));
/** Thai, Lao, Chinese, Japanese and their neighbours put no spaces between words: each sign counts as one. */
const standsAlone = (code: number) => (code >= 0x2e80 && code < 0xa000) || (code >= 0xe00 && code < 0xf00);

/** A bit for a letter's script, roughly: Latin, then blocks of 256 codes, then East Asian. */
export function scriptBit(code: number): number {
  if (code < 0x370 || code >>> 8 === 0x1e) return 1;
  return 1 << Math.min(30, code >>> 8);
}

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
export function evidenceMeter(profile: Omit<LanguageProfile, "cut">): (text: string) => number {
  const { words, triples, unknown, otherScripts } = profile;
  let current = "";
  let total = 0;
  let scripts = 0;
  const add = (hash: number, start: number, end: number) => {
    scripts |= scriptBit(current.charCodeAt(start));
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
    scripts = 0;
    eachWord(text, add);
    return scripts !== 0 && (scripts & ~otherScripts) === 0 ? ALIEN : total;
  };
}

/** Returns a function that says whether a normalised text is clearly not in the model's language. */
export function languageGate(tensors: Tensors): (text: string) => boolean {
  const [unknown, cut, otherScripts] = tensorData(tensors, "language.levels", Int32Array);
  const words = tensorData(tensors, "language.words", Int32Array);
  const evidence = evidenceMeter({
    words,
    triples: tensorData(tensors, "language.triples", Int8Array),
    unknown,
    otherScripts,
  });
  return (text) => evidence(text) < cut;
}
