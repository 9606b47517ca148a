import { levelOf } from "../src/judge/level.ts";
import { h } from "./dom.ts";
import { STEPS, sum } from "./score-counts.ts";
import { capital } from "./wording.ts";

export interface Pin {
  name: string;
  score: number;
}

/** Each level's stretch of the scale, in sixths. */
const ZONES = [
  [0, 1],
  [1, 3],
  [3, 5],
  [5, 6],
];
/** Pins nearer than this would overlap on a phone, so they stand at different heights. */
const CROWDED = 0.08;

function pinElements(pins: readonly Pin[]): HTMLElement[] {
  const lastIn: number[] = [];
  return pins
    .toSorted((a, b) => a.score - b.score)
    .map(({ name, score }) => {
      const free = lastIn.findIndex((last) => score - last > CROWDED);
      const row = free < 0 ? lastIn.length : free;
      lastIn[row] = score;
      return h("span", { class: "pin", "--at": score, "--row": row }, h("b", { class: "letter" }, name));
    });
}

/** A histogram of scores over the judges' four levels, with pins for single headlines. */
export function chart(counts: readonly number[], pins: readonly Pin[] = []): HTMLElement {
  const total = sum(counts);
  const width = total < 1000 ? 5 : 2;
  const bars = Array.from({ length: STEPS / width }, (_, at) => sum(counts.slice(at * width, (at + 1) * width)));
  const tallest = Math.max(1, ...bars);
  const zones = ZONES.map(([from, to]) => {
    const level = levelOf((from + to) / 12);
    const percent = (100 * sum(counts.slice((from * STEPS) / 6, (to * STEPS) / 6))) / Math.max(1, total);
    const share = percent > 0 && percent < 1 ? "<1%" : `${Math.round(percent)}%`;
    return h("li", { "data-level": level, "--span": to - from }, h("b", {}, capital(level)), " ", share);
  });
  const drawn = bars.map((count, at) =>
    h("i", { "data-level": levelOf((at + 0.5) / bars.length), "--height": count && Math.max(0.015, count / tallest) }),
  );
  return h(
    "div",
    { class: "chart" },
    h("div", { class: "bars", "aria-hidden": "true" }, ...drawn, ...pinElements(pins)),
    h("ul", { class: "zones", "aria-label": "Share at each level" }, ...zones),
  );
}
