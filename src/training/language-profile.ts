import {
  EVIDENCE_LIMIT,
  eachWord,
  evidenceMeter,
  type LanguageProfile,
  scriptBit,
  TRIPLE_SLOTS,
  tripleSlot,
} from "../judge/language.ts";
import { emptyIndex, put } from "../learn/hash-index.ts";
import { type Tensors, vector } from "../learn/safetensors.ts";
import { hashText } from "../text/hash.ts";
import { normalise } from "../text/normalise.ts";
import { COMMON_WORDS } from "./common-words.ts";
import { foldOf } from "./tuning-slice.ts";

const MOST_WORDS = 21_000;
const MOST_POSTS = 200_000;
const ENOUGH_HELD_OUT = 3000;
/** A script with less than this share of the words is not the model's own. */
const STRAY_SCRIPT = 0.001;
const FOLDS = 5;
/**
 * What is expected of a foreign text: the share of its words that is one given common word of that language, one given
 * word of ours, or unknown to us yet spelt as we would.
 */
const ABROAD = { common: 4e-3, other: 3e-5, unknown: 0.2 };

const tenths = (odds: number) => Math.round(10 * Math.log(odds));
const limited = (evidence: number) => Math.max(-EVIDENCE_LIMIT, Math.min(EVIDENCE_LIMIT, evidence));

/** The common words of every listed language but those that the counts are in. */
function foreignWords(counts: Map<number, number>, total: number): Set<number> {
  const lists = Object.values(COMMON_WORDS).map((list) =>
    normalise(list)
      .split(" ")
      .map((word) => hashText(word)),
  );
  // A language is ours if most of its list is in real use, not just the few words that it shares with ours.
  const used = (word: number) => (counts.get(word) ?? 0) / total >= 1e-4;
  const isOurs = (list: number[]) => list.filter(used).length > 0.6 * list.length;
  return new Set(lists.filter((list) => !isOurs(list)).flat());
}

function fitProfile(texts: readonly string[]): Omit<LanguageProfile, "cut"> {
  const counts = new Map<number, number>();
  const tripleCounts = new Int32Array(TRIPLE_SLOTS);
  const scriptCounts = new Int32Array(32);
  let total = 0;
  for (const text of texts) {
    eachWord(text, (hash, start, end) => {
      const count = counts.get(hash) ?? 0;
      if (count === 0) for (let at = start; at < end; at++) tripleCounts[tripleSlot(text, at, start, end)]++;
      counts.set(hash, count + 1);
      scriptCounts[31 - Math.clz32(scriptBit(text.charCodeAt(start)))]++;
      total++;
    });
  }
  const kept = [...counts].sort((a, b) => b[1] - a[1] || a[0] - b[0]).slice(0, MOST_WORDS);
  const foreign = foreignWords(counts, total);
  const words = emptyIndex(kept.length + foreign.size);
  for (const [hash, count] of kept) {
    put(words, hash, Math.max(0, limited(tenths((count - 0.5) / total / ABROAD.other))) + EVIDENCE_LIMIT);
  }
  for (const hash of foreign) {
    put(words, hash, limited(tenths(((counts.get(hash) ?? 0) + 0.5) / (total + 1) / ABROAD.common)) + EVIDENCE_LIMIT);
  }
  // Good-Turing: things seen once say how often our own language brings something new.
  const repeated = kept.reduce((sum, [, count]) => sum + (count > 1 ? count : 0), 0);
  const unknown = Math.min(0, 0.8 * tenths((total - repeated + 1) / (total + 1) / ABROAD.unknown));
  const seenOnce = tripleCounts.reduce((sum, count) => sum + Number(count === 1), 1);
  const surprise = tenths(Math.min(1, (4 * seenOnce) / tripleCounts.reduce((sum, count) => sum + count, 1)));
  const triples = Int8Array.from(tripleCounts, (count) => Math.round(surprise / (2 + count)));
  const otherScripts = scriptCounts.reduce(
    (bits, count, bit) => bits | (Number(count < STRAY_SCRIPT * total) << bit),
    0,
  );
  return { words, triples, unknown: Math.round(unknown), otherScripts };
}

/**
 * The evidence below which a text is declined, from that of the model's own held-out texts.
 * It lets through all but one in a thousand, unless those are so far out that they must be strays from another language.
 */
function cutFor(heldOut: Float64Array, posts: number): number {
  const quantile = (share: number) => heldOut[Math.floor(share * heldOut.length)] ?? 0;
  // One word is always too little to tell, and few posts have not shown how odd their language can get.
  const highest = -EVIDENCE_LIMIT - 1500 / Math.sqrt(posts + 1);
  return Math.min(highest, quantile(0.007), Math.max(quantile(0.001), -2 * EVIDENCE_LIMIT));
}

/** The tensors that let a model decline other languages. Each post is its normalised text, then any more in its language. */
export function languageTensors(allPosts: readonly (readonly string[])[]): Tensors {
  const posts = allPosts.filter(([text]) => foldOf(text, allPosts.length, 1) < MOST_POSTS);
  const folds = posts.map(([text]) => foldOf(text, FOLDS));
  const heldOut: number[] = [];
  for (let fold = 0; fold < FOLDS && heldOut.length < ENOUGH_HELD_OUT; fold++) {
    const evidence = evidenceMeter(fitProfile(posts.filter((_, at) => folds[at] !== fold).flat()));
    for (const [text] of posts.filter((_, at) => folds[at] === fold)) heldOut.push(evidence(text));
  }
  const { words, triples, unknown, otherScripts } = fitProfile(posts.flat());
  return {
    "language.words": vector(words),
    "language.triples": vector(triples),
    "language.levels": vector(
      Int32Array.of(unknown, cutFor(Float64Array.from(heldOut).sort(), posts.length), otherScripts),
    ),
  };
}
