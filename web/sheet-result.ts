import { chart } from "./chart.ts";
import { button, h } from "./dom.ts";
import { csvOf, type Sheet } from "./read-sheet.ts";
import { countScores } from "./score-counts.ts";
import { sheetTable } from "./sheet-table.ts";

export { readSheet } from "./read-sheet.ts";

function download(name: string, sheet: Sheet): void {
  const href = URL.createObjectURL(csvOf(sheet));
  h("a", { href, download: `${name.replace(/\.\w+$/, "")}-scored.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A scored file's figures, chart, download and table. */
export function sheetResult(name: string, sheet: Sheet): HTMLElement[] {
  const { verdicts } = sheet;
  const bait = verdicts.filter(({ clickbait }) => clickbait).length;
  const declined = verdicts.filter(({ score }) => score === null).length;
  const figures = { Rows: verdicts.length, Clickbait: bait, "Not judged": declined };
  const boxes = Object.entries(figures).map(([term, count]) =>
    h("div", {}, h("dt", {}, term), h("dd", {}, count.toLocaleString("en"))),
  );
  const saver = button({ class: "primary", click: () => download(name, sheet) }, "Download as CSV");
  const summary = h(
    "section",
    { class: "card", "aria-label": "Summary" },
    h("div", { class: "top" }, h("h2", {}, name), saver),
    h("dl", { class: "figures" }, ...boxes),
    chart(countScores(verdicts)),
  );
  return [summary, sheetTable(sheet)];
}
