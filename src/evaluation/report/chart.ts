import { type Content, html } from "./markup.ts";
import { counted } from "./page.ts";

/** From values to the chart's pixels. */
export interface Scales {
  x(value: number): number;
  y(value: number): number;
}

interface Axes {
  xName: string;
  yName: string;
  /** The top of the y axis; the x axis always runs from 0 to 1. */
  top?: number;
  width?: number;
}

const [HEIGHT, LEFT, BOTTOM, MARGIN] = [320, 72, 44, 12];
const TICKS = [0, 0.2, 0.4, 0.6, 0.8, 1];

/** A round number for the top of an axis of counts, which five ticks divide evenly. */
export function roundTop(most: number): number {
  const unit = 10 ** Math.floor(Math.log10(Math.max(5, most) / 5));
  return 5 * unit * Math.ceil(Math.max(5, most) / (5 * unit));
}

/** An SVG chart: its axes, then what `draw` makes. */
export function chart({ xName, yName, top = 1, width = 460 }: Axes, draw: (scales: Scales) => Content) {
  const x = (value: number) => Math.round(10 * (LEFT + value * (width - LEFT - MARGIN))) / 10;
  const y = (value: number) => Math.round(10 * (MARGIN + (1 - value / top) * (HEIGHT - BOTTOM - MARGIN))) / 10;
  const ticks = TICKS.map(
    (tick) => html`<path class="grid" d="M${x(0)} ${y(tick * top)}H${x(1)}"/>
<text class="tick" x="${x(0) - 8}" y="${y(tick * top) + 4}">${counted(tick * top)}</text><text x="${x(tick)}" y="${y(0) + 18}">${tick}</text>`,
  );
  return html`<svg viewBox="0 0 ${width} ${HEIGHT}" role="img" aria-label="${yName} against ${xName}">${ticks}
<text x="${x(0.5)}" y="${HEIGHT - 5}">${xName}</text><text transform="translate(12 ${y(top / 2)}) rotate(-90)">${yName}</text>
${draw({ x, y })}</svg>`;
}

export function curve({ x, y }: Scales, points: readonly (readonly [number, number])[], kind = "curve") {
  return html`<polyline class="${kind}" points="${points.map(([across, up]) => `${x(across)},${y(up)} `)}"/>`;
}

export function dot({ x, y }: Scales, [across, up]: readonly [number, number], kind: "calm" | "bait", title: string) {
  return html`<circle class="${kind}" cx="${x(across)}" cy="${y(up)}" r="5"><title>${title}</title></circle>`;
}
