import type { Row } from "../row.ts";
import { ByteSink, specialCharacters, utf8 } from "./byte-sink.ts";
import type { Output, Result, Writer } from "./writer.ts";

const ESCAPED = specialCharacters(/[^ -~]|["\\]/);
const SCORE = utf8(',"score":');
const DISAGREEMENT = ',"disagreement":';
const CLASSES = [false, true].map((clickbait) => utf8(`,"clickbait":${clickbait}`));
const CLASSES_AND_MORE = [false, true].map((clickbait) => utf8(`,"clickbait":${clickbait}${DISAGREEMENT}`));

/** JSON Lines, or the same objects as one array. The common row is put together by hand, for speed. */
export function jsonWriter({ format, sources }: Output): Writer {
  const [before, after] = format === "json" ? [",\n", ""] : ["", "\n"];
  const start = utf8(`${before}{"id":"`);
  let model = "";
  let modelEnd = utf8("");

  function writeVerdict(sink: ByteSink, result: Result): void {
    if (result.score === null || result.words) {
      sink.text(`,${JSON.stringify(result).slice(1)}${after}`);
      return;
    }
    if (result.model !== model) {
      model = result.model;
      modelEnd = utf8(`,"model":${JSON.stringify(model)}}${after}`);
    }
    sink.bytes(SCORE);
    sink.score(result.score);
    sink.bytes((result.disagreement === undefined ? CLASSES : CLASSES_AND_MORE)[result.clickbait ? 1 : 0]);
    if (result.disagreement !== undefined) sink.score(result.disagreement);
    sink.bytes(modelEnd);
  }

  return {
    head: format === "json" ? "[" : "",
    tail: format === "json" ? "\n]\n" : "",
    joiner: format === "json" ? 1 : 0,
    rows(rows, results, source) {
      const afterId = utf8(sources ? `","source":${JSON.stringify(source)}` : '"');
      const sink = new ByteSink(100 * rows.length);
      for (let at = 0; at < rows.length; at++) {
        const { id, headline, url } = rows[at];
        sink.bytes(start);
        if (!sink.plain(id, ESCAPED)) sink.text(JSON.stringify(id).slice(1, -1));
        sink.bytes(afterId);
        if (headline !== undefined || url !== undefined)
          sink.text(`,${JSON.stringify({ headline, url }).slice(1, -1)}`);
        writeVerdict(sink, results[at]);
      }
      return sink.result();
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
    rows: (rows, results) => utf8(rows.map((row, at) => line(row, results[at])).join("")),
  };
}
