import { causesOf } from "../src/judge/causes.ts";
import type { Word } from "../src/verdict.ts";
import { type Child, h } from "./dom.ts";

/** From this effect on, a word has the full strength of its colour. */
const STRONG = 0.15;

export interface Pulls {
  up: Word[];
  down: Word[];
}

/** The words that raise the score most, and those that lower it most. */
export const pullsOf = (words: Word[]): Pulls => ({
  up: causesOf({ words, clickbait: true }),
  down: causesOf({ words, clickbait: false }, 2),
});

const mark = ({ text, effect }: Word) =>
  h("mark", { class: effect > 0 ? "up" : "down", "--strength": Math.min(1, Math.abs(effect) / STRONG) }, text);

/** A text with those words marked. */
export function markedText(text: string, { up, down }: Pulls): Child[] {
  const parts: Child[] = [];
  let at = 0;
  for (const word of [...up, ...down].sort((a, b) => a.start - b.start)) {
    parts.push(text.slice(at, word.start), mark(word));
    at = word.end;
  }
  return [...parts, text.slice(at)];
}

/** The same words as two lists, strongest first. */
export function pullLists({ up, down }: Pulls): Child {
  if (up.length + down.length === 0) return h("p", { class: "soft" }, "No single word moves the score much.");
  const list = (name: string, words: Word[]) =>
    words.length > 0 ? [h("dt", {}, name), h("dd", {}, ...words.flatMap((word) => [mark(word), " "]))] : [];
  return h("dl", { class: "pulls" }, ...list("Raises it", up), ...list("Lowers it", down));
}
