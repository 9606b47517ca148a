import { causesOf } from "../../judge/causes.ts";
import type { Row } from "../row.ts";
import { utf8 } from "./byte-sink.ts";
import { headlineOf, type Output, type Result, type Writer, wordsText } from "./writer.ts";

const HEADLINE_WIDTH = 160;
const SOURCE_WIDTH = 24;

/** Text on one line, cut to a width, and with nothing in it that could drive a terminal. */
export function printable(text: string, width = HEADLINE_WIDTH): string {
  const plain = text.slice(0, 4 * width).replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]+/gu, " ");
  return plain.length > width ? `${plain.slice(0, width - 1).toWellFormed()}…` : plain;
}

/** The end of a path or id, which is where those differ. */
function ending(text: string, width: number): string {
  return printable(text.length > width ? `…${text.slice(1 - width)}` : text, width).padEnd(width);
}

/** Columns for people. Widths are fixed, so that rows can be shown as they come. */
export function tableWriter({ sources, idWidth }: Output): Writer {
  const line = (source: string, id: string, score: string, verdict: string, text: string) => {
    const from = sources ? `${ending(source, SOURCE_WIDTH)}  ` : "";
    return `${`${from}${ending(id, idWidth)}  ${score.padEnd(5)}  ${verdict.padEnd(10)}  ${text}`.trimEnd()}\n`;
  };

  function rowText(row: Row, result: Result, source: string): string {
    if (result.score === null)
      return line(source, row.id, "", result.reason, printable(result.detail ?? headlineOf(row)));
    const { score, clickbait, words = [] } = result;
    const causes = wordsText(causesOf({ words, clickbait }));
    const text = printable(headlineOf(row)) + (causes && `  [${printable(causes)}]`);
    return line(source, row.id, score.toFixed(2), clickbait ? "clickbait" : "-", text);
  }

  return {
    head: line("source", "id", "score", "verdict", "headline"),
    tail: "",
    joiner: 0,
    rows: (rows, results, source) => utf8(rows.map((row, at) => rowText(row, results[at], source)).join("")),
  };
}
