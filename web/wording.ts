import { levelOf } from "../src/judge/level.ts";
import type { Verdict } from "../src/verdict.ts";
import { h } from "./dom.ts";

export const REASONS = { empty: "No words", language: "Not English", unreadable: "Unreadable" };

export const capital = (text: string): string => text[0].toUpperCase() + text.slice(1);

export const levelText = (score: number): string => `${capital(levelOf(score))} baiting`;

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** A score to one decimal, which is all that the model's error supports. The exact one is in the element's value. */
export const roughScore = (score: number) => h("data", { value: score }, `about ${score.toFixed(1)}`);

/** A verdict in a word or two, beside a dot of its level's colour. */
export function badge(verdict: Verdict): HTMLElement {
  if (verdict.score === null) return h("span", { class: "badge" }, REASONS[verdict.reason]);
  return h("span", { class: "badge", "data-level": levelOf(verdict.score) }, levelText(verdict.score));
}

/** Where a draft stands, given the share of news posts that score below it. */
export function standing(share: number): string {
  const tenths = Math.round(10 * share);
  if (tenths === 0) return "Plainer than nearly all news posts";
  if (tenths === 10) return "More baiting than nearly all news posts";
  if (tenths === 5) return "About as baiting as a typical news post";
  return tenths < 5 ? `Plainer than ${10 - tenths} in 10 news posts` : `More baiting than ${tenths} in 10 news posts`;
}
