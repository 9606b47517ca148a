import { type Content, html } from "./markup.ts";

const STYLE = html`<style>
:root { color-scheme: light dark; --ink: #1c2127; --soft: #5b6470; --line: #dde1e6; --paper: #fff; --card: #f5f6f8; --bait: #c2410c; --calm: #2563a8; }
@media (prefers-color-scheme: dark) { :root { --ink: #e8eaed; --soft: #a3abb5; --line: #363c44; --paper: #15181c; --card: #1e2228; --bait: #fb923c; --calm: #7cb3f0; } }
body { max-width: 60rem; margin: 0 auto; padding: 2rem 1.25rem 4rem; font: 16px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.75rem; line-height: 1.2; } h2 { margin: 2.5rem 0 0; font-size: 1.15rem; }
p { margin: .35rem 0 .75rem; color: var(--soft); } a { color: inherit; }
.figures, .pair { display: grid; gap: 0 2.5rem; grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr)); }
.figures { gap: .75rem; margin: 1.5rem 0 0; grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr)); }
.figures div { padding: .75rem 1rem; border-radius: .5rem; background: var(--card); }
dt { color: var(--soft); font-size: .875rem; } dd { margin: 0; font-size: 1.6rem; font-weight: 600; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .4rem 0 .4rem 1rem; border-bottom: 1px solid var(--line); text-align: right; vertical-align: top; white-space: nowrap; }
th { color: var(--soft); font-size: .875rem; font-weight: 500; }
tr > :first-child { padding-left: 0; text-align: left; white-space: normal; }
mark { padding: 0 .15em; border-radius: .2em; color: inherit; background: color-mix(in srgb, var(--bait) 28%, transparent); }
meter { width: min(10rem, 15vw); margin-left: .5rem; vertical-align: middle; }
meter::-webkit-meter-optimum-value { background: var(--bait); } meter::-moz-meter-bar { background: var(--bait); }
svg { display: block; width: 100%; font-size: 13px; } svg text { fill: var(--soft); text-anchor: middle; } svg .tick { text-anchor: end; }
.grid { stroke: var(--line); } .guide { stroke: var(--soft); stroke-dasharray: 4 4; } .curve { fill: none; stroke: var(--calm); stroke-width: 2; }
.calm { fill: var(--calm); } .bait { fill: var(--bait); }
</style>`;

export const percent = (share: number): string => (Number.isFinite(share) ? `${(100 * share).toFixed(1)}%` : "n/a");
export const counted = (count: number): string => count.toLocaleString("en");

export function section(title: string, about: Content, body: Content) {
  return html`<section><h2>${title}</h2><p>${about}</p>${body}</section>`;
}

/** The first column is text, the others numbers. */
export function table(columns: readonly string[], rows: readonly (readonly Content[])[]) {
  const body = rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>\n`);
  return html`<table><tr>${columns.map((name) => html`<th>${name}</th>`)}</tr>\n${body}</table>`;
}

/** A whole page that loads nothing and runs nothing. */
export function page(title: string, about: Content, figures: Record<string, string>, body: Content): string {
  const boxes = Object.entries(figures).map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`);
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>${STYLE}</head>
<body><main><h1>${title}</h1><p>${about}</p><dl class="figures">${boxes}</dl>
${body}</main></body></html>
`.source;
}
