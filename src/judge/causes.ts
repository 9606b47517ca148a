import type { Explanation, Word } from "../verdict.ts";

/** Smaller effects are not worth a reader's attention. */
const LEAST_EFFECT = 0.01;

/** The words that push a score hardest towards its verdict, strongest first. */
export function causesOf({ words, clickbait }: Pick<Explanation, "words" | "clickbait">, most = 3): Word[] {
  const push = (word: Word) => (clickbait ? word.effect : -word.effect);
  return words
    .filter((word) => push(word) >= LEAST_EFFECT)
    .sort((a, b) => push(b) - push(a))
    .slice(0, most);
}
