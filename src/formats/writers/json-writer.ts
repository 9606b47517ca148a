import type { Row } from "../row.ts";
import { type Output, type Result, scoreText, type Writer } from "./writer.ts";

function isDigits(text: string): boolean {
  for (let at = 0; at < text.length; at++) if ((text.charCodeAt(at) - 0x30) >>> 0 > 9) return false;
  return true;
}

/** JSON Lines, or the same objects as one array. Rows are put together by hand: `JSON.stringify` takes thrice as long. */
export function jsonWriter({ format, sources }: Output): Writer {
  const [before, after] = format === "json" ? [",\n", ""] : ["", "\n"];
  const start = `${before}{"id":"`;
  let model = "";
  let modelEnd = "";

  function verdictText(result: Result): string {
    if (result.score === null || result.words) return `,${JSON.stringify(result).slice(1)}${after}`;
    if (result.model !== model) {
      model = result.model;
      modelEnd = `,"model":${JSON.stringify(model)}}${after}`;
    }
    const score = `,"score":${scoreText(result.score)}`;
    if (result.disagreement === undefined)
      return score + (result.clickbait ? ',"clickbait":true' : ',"clickbait":false') + modelEnd;
    const middle = result.clickbait ? ',"clickbait":true,"disagreement":' : ',"clickbait":false,"disagreement":';
    return score + middle + scoreText(result.disagreement) + modelEnd;
  }

  function shownText({ headline, url }: Row): string {
    return headline === undefined && url === undefined ? "" : `,${JSON.stringify({ headline, url }).slice(1, -1)}`;
  }

  return {
    head: format === "json" ? "[" : "",
    tail: format === "json" ? "\n]\n" : "",
    joiner: format === "json" ? 1 : 0,
    rows(rows, results, source) {
      const afterId = sources ? `","source":${JSON.stringify(source)}` : '"';
      let text = "";
      for (let at = 0; at < rows.length; at++) {
        const { id } = rows[at];
        text += start + (isDigits(id) ? id : JSON.stringify(id).slice(1, -1)) + afterId;
        text += shownText(rows[at]) + verdictText(results[at]);
      }
      return text;
    },
  };
}

/** The challenge's results.jsonl. It has no way to say that a record was unreadable, so such a record has no line. */
export function tiraWriter(): Writer {
  const line = ({ id }: Row, { score }: Result) =>
    score === null ? "" : `{"id": ${JSON.stringify(id)}, "clickbaitScore": ${score}}\n`;
  return {
    head: "",
    tail: "",
    joiner: 0,
    rows: (rows, results) => rows.map((row, at) => line(row, results[at])).join(""),
  };
}
