import { headlineOf } from "../src/formats/writers/writer.ts";
import { levelOf } from "../src/judge/level.ts";
import { button, fill, h, linked } from "./dom.ts";
import type { Sheet } from "./read-sheet.ts";
import { badge } from "./wording.ts";

const PAGE = 50;
const SHOWN_CHARACTERS = 400;
const COLUMNS = ["Row", "Headline", "Score"] as const;

type Column = (typeof COLUMNS)[number];

function rowElement({ rows, verdicts }: Sheet, at: number): HTMLElement {
  const verdict = verdicts[at];
  const { score } = verdict;
  const headline = headlineOf(rows[at]);
  const shown = headline.length > SHOWN_CHARACTERS ? `${headline.slice(0, SHOWN_CHARACTERS)}…` : headline;
  const detail = score === null && verdict.detail && h("span", { class: "wrong detail" }, verdict.detail);
  const meter =
    score !== null &&
    h("data", { class: "meter", value: score, "data-level": levelOf(score), "--at": score }, score.toFixed(1));
  return h(
    "tr",
    {},
    h("td", {}, (at + 1).toLocaleString("en")),
    h("td", { class: "headline" }, linked(shown, rows[at].url), detail),
    h("td", {}, h("div", { class: "scored" }, badge(verdict), meter)),
  );
}

/** A sheet's rows, a page at a time, the most baiting first until another order is chosen. */
export function sheetTable(sheet: Sheet): HTMLElement {
  const { rows, verdicts } = sheet;
  const { compare } = new Intl.Collator("en", { numeric: true });
  const comparers: Record<Column, (a: number, b: number) => number> = {
    Row: (a, b) => a - b,
    Headline: (a, b) => compare(headlineOf(rows[a]), headlineOf(rows[b])),
    Score: (a, b) => (verdicts[a].score ?? 0) - (verdicts[b].score ?? 0),
  };
  const body = h("tbody");
  const range = h("span", { class: "soft", role: "status" });
  const headers = COLUMNS.map((column) => h("th", { scope: "col" }, button({ click: () => sortBy(column) }, column)));
  const turners = [-1, 1].map((step) =>
    button({ class: "small", click: () => turn(step) }, step < 0 ? "Previous" : "Next"),
  );
  let order: number[] = [];
  let sorted: Column | undefined;
  let direction = 1;
  let first = 0;
  const canTurn = (step: number) => first + step * PAGE >= 0 && first + step * PAGE < rows.length;

  function show(): void {
    const page = order.slice(first, first + PAGE);
    fill(body, ...page.map((at) => rowElement(sheet, at)));
    const [from, to, all] = [first + 1, first + page.length, rows.length].map((count) => count.toLocaleString("en"));
    fill(range, `${from}–${to} of ${all}`);
    // A disabled button would drop the keyboard's focus.
    for (const [at, turner] of turners.entries()) turner.ariaDisabled = `${!canTurn(2 * at - 1)}`;
  }

  function turn(step: number): void {
    if (canTurn(step)) first += step * PAGE;
    show();
  }

  function sortBy(column: Column): void {
    direction = column === sorted ? -direction : column === "Score" ? -1 : 1;
    sorted = column;
    // Rows with no score come last, whichever way the scores run.
    const last = (at: number) => Number(column === "Score" && verdicts[at].score === null);
    order = [...rows.keys()].sort((a, b) => last(a) - last(b) || direction * comparers[column](a, b));
    for (const [at, header] of headers.entries()) {
      header.ariaSort = COLUMNS[at] === column ? (direction > 0 ? "ascending" : "descending") : null;
    }
    first = 0;
    show();
  }

  sortBy("Score");
  return h(
    "section",
    { class: "card", "aria-label": "Rows" },
    h(
      "div",
      { class: "top" },
      h("h2", {}, "Rows"),
      rows.length > PAGE && h("div", { class: "row" }, range, ...turners),
    ),
    h("table", {}, h("thead", {}, h("tr", {}, ...headers)), body),
  );
}
