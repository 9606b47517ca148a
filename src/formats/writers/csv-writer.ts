import { causesOf } from "../../judge/causes.ts";
import { keyOf, type Layout } from "../columns.ts";
import type { Row } from "../row.ts";
import { ByteSink, utf8 } from "./byte-sink.ts";
import { BYTE_ORDER_MARK, cellText, csvCell, writeCell } from "./csv-cell.ts";
import { headlineOf, type Output, type Result, type Writer, wordsText } from "./writer.ts";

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
  const commaByte = comma.charCodeAt(0);
  const classes = [false, true].map((clickbait) => utf8(`${comma}${clickbait}${comma}`));
  const lineEnd = utf8("\r\n");
  let layout: Layout | undefined;
  let places = placesOf(output.columns, []);
  let model = "";
  let modelEnd = utf8("");

  function writeInput(sink: ByteSink, row: Row): void {
    if (row.layout !== layout) {
      layout = row.layout;
      places = placesOf(output.columns, layout?.names ?? []);
    }
    for (const at of places) {
      if (at >= 0) writeCell(sink, cellText(row.cells?.[at]));
      sink.byte(commaByte);
    }
    for (const name of output.added) {
      writeCell(sink, name === "headline" ? headlineOf(row) : (row[name] ?? ""));
      sink.byte(commaByte);
    }
  }

  function writeVerdict(sink: ByteSink, result: Result): void {
    if (result.score === null) {
      sink.text(comma.repeat(4) + result.reason + comma + csvCell(result.detail ?? ""));
      return;
    }
    if (result.model !== model) {
      model = result.model;
      modelEnd = utf8(comma + csvCell(model) + comma + comma);
    }
    sink.score(result.score);
    sink.bytes(classes[result.clickbait ? 1 : 0]);
    if (result.disagreement !== undefined) sink.score(result.disagreement);
    sink.bytes(modelEnd);
  }

  return {
    head: `${BYTE_ORDER_MARK}${header(output).map(csvCell).join(comma)}\r\n`,
    tail: "",
    joiner: 0,
    rows(rows, results, source) {
      const from = utf8(output.sources ? csvCell(source) + comma : "");
      const sink = new ByteSink(140 * rows.length);
      for (let at = 0; at < rows.length; at++) {
        writeInput(sink, rows[at]);
        sink.bytes(from);
        writeVerdict(sink, results[at]);
        if (output.explain) {
          const { words = [], clickbait } = results[at];
          sink.text(comma + csvCell(wordsText(causesOf({ words, clickbait }, 5))));
        }
        sink.bytes(lineEnd);
      }
      return sink.result();
    },
  };
}
