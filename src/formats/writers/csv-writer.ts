import { causesOf } from "../../judge/causes.ts";
import { keyOf, type Layout } from "../columns.ts";
import type { Row } from "../row.ts";
import { BYTE_ORDER_MARK, cellText, csvCell } from "./csv-cell.ts";
import { headlineOf, type Output, type Result, scoreText, type Writer, wordsText } from "./writer.ts";

const VERDICT = ["score", "clickbait", "disagreement", "model", "reason", "detail"];

function header({ columns, added, sources, explain }: Output): string[] {
  const taken = new Set(columns.map(keyOf));
  const ours = [...added, ...(sources ? ["source"] : []), ...VERDICT, ...(explain ? ["words"] : [])];
  const free = (name: string): string => (taken.has(keyOf(name)) ? free(`baitmeter_${name}`) : name);
  return [...columns, ...ours.map(free)];
}

/** For each of the output's columns, its place among `names`, or -1. A name that is repeated is matched in order. */
export function placesOf(columns: readonly string[], names: readonly string[]): number[] {
  const left = new Map<string, number[]>();
  for (const [at, name] of names.entries()) left.get(name)?.push(at) ?? left.set(name, [at]);
  return columns.map((name) => left.get(name)?.shift() ?? -1);
}

/** The input's own columns, then the verdict's. */
export function csvWriter(output: Output): Writer {
  const comma = output.format === "tsv" ? "\t" : ",";
  const known = new Map<Layout | undefined, number[]>();

  function inputText(row: Row): string {
    const { cells = [], layout } = row;
    const places = known.get(layout) ?? placesOf(output.columns, layout?.names ?? []);
    if (known.size < 1000) known.set(layout, places);
    let text = "";
    for (const at of places) text += at < 0 ? comma : csvCell(cellText(cells[at])) + comma;
    for (const name of output.added) {
      text += csvCell(name === "headline" ? headlineOf(row) : (row[name] ?? "")) + comma;
    }
    return text;
  }

  function verdictText(result: Result): string {
    if (result.score === null) return comma.repeat(4) + result.reason + comma + csvCell(result.detail ?? "");
    const disagreement = result.disagreement === undefined ? "" : scoreText(result.disagreement);
    if (result.model !== model) {
      model = result.model;
      modelEnd = comma + csvCell(model) + comma + comma;
    }
    return scoreText(result.score) + (result.clickbait ? yes : no) + disagreement + modelEnd;
  }

  const [yes, no] = [`${comma}true${comma}`, `${comma}false${comma}`];
  let model = "";
  let modelEnd = "";
  return {
    head: `${BYTE_ORDER_MARK}${header(output).map(csvCell).join(comma)}\r\n`,
    tail: "",
    joiner: 0,
    rows(rows, results, source) {
      const from = output.sources ? csvCell(source) + comma : "";
      let text = "";
      for (let at = 0; at < rows.length; at++) {
        const { words = [], clickbait } = results[at];
        text += inputText(rows[at]) + from + verdictText(results[at]);
        text += output.explain ? `${comma}${csvCell(wordsText(causesOf({ words, clickbait }, 5)))}\r\n` : "\r\n";
      }
      return text;
    },
  };
}
