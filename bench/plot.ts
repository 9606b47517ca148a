import { html } from "../src/evaluation/report/markup.ts";

/** A system's error on `webis17/test`, and the posts that it scores in a second. */
export interface Point {
  name: string;
  mse: number;
  rate: number;
  /** The peer that one of our models is measured against. */
  peer?: Point;
}

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [760, 400, 76, 30, 24, 52];
const POWERS = [2, 3, 4, 5, 6];
const ERRORS = [0.02, 0.024, 0.028, 0.032, 0.036];
const [OURS, THEIRS, INK] = ["#c2410c", "#64748b", "#334155"];

const x = (rate: number) => Math.round(LEFT + ((Math.log10(rate) - 2) / 4.2) * (WIDTH - LEFT - RIGHT));
const y = (mse: number) => Math.round(TOP + ((mse - 0.02) / 0.0175) * (HEIGHT - TOP - BOTTOM));

function mark({ name, mse, rate }: Point, colour: string, lift: number) {
  return html`<circle cx="${x(rate)}" cy="${y(mse)}" r="6" fill="${colour}"/>
<text x="${x(rate)}" y="${y(mse) + lift}" fill="${colour}" stroke="#fff" stroke-width="4" paint-order="stroke" font-weight="${colour === OURS ? 700 : 400}">${name}</text>\n`;
}

/** Accuracy against speed as SVG, with a line from each peer to our model of its kind. Up and right is better. */
export function plot(points: readonly Point[]): string {
  const floor = HEIGHT - BOTTOM;
  const grid = [
    POWERS.map(
      (power) => html`<path d="M${x(10 ** power)} ${TOP}V${floor}" stroke="#e2e8f0"/>
<text x="${x(10 ** power)}" y="${floor + 18}">${(10 ** power).toLocaleString("en")}</text>\n`,
    ),
    ERRORS.map(
      (mse) => html`<path d="M${LEFT} ${y(mse)}H${WIDTH - RIGHT}" stroke="#e2e8f0"/>
<text x="${LEFT - 26}" y="${y(mse) + 4}">${mse.toFixed(3)}</text>\n`,
    ),
  ];
  const crowded = (one: Point) =>
    points.some(
      ({ peer }) => peer && peer.mse > one.mse && Math.hypot(x(peer.rate) - x(one.rate), y(peer.mse) - y(one.mse)) < 50,
    );
  const marks = points.map(({ peer, ...point }) => [
    peer &&
      html`<path d="M${x(peer.rate)} ${y(peer.mse)}L${x(point.rate)} ${y(point.mse)}" stroke="#94a3b8" stroke-dasharray="3 4"/>\n`,
    peer && mark(peer, THEIRS, crowded(peer) ? -13 : 22),
    mark(point, OURS, -13),
  ]);
  return html`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="system-ui, sans-serif" font-size="13" text-anchor="middle" fill="${INK}">
<title>Error against speed, for Baitmeter's models and their peers</title>
<rect width="100%" height="100%" rx="8" fill="#fff"/>
${grid}<text x="${(LEFT + WIDTH - RIGHT) / 2}" y="${HEIGHT - 10}">posts a second</text>
<text transform="translate(18 ${(TOP + floor) / 2}) rotate(-90)">mean squared error (up is better)</text>
${marks}</svg>\n`.source;
}
