import * as fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { readRows } from "../../../test/support/read-rows.ts";
import { csvCell } from "./csv-cell.ts";
import { emptyOutput, widenOutput, writerFor } from "./output.ts";

const VERDICT = { score: 0.87, clickbait: true, disagreement: 0.1603, model: "toy@1" };

function write(format, rows, results = rows.map(() => VERDICT)) {
  const writer = writerFor(widenOutput(emptyOutput(format), rows));
  return writer.head + new TextDecoder().decode(writer.rows(rows, results, "").subarray(writer.joiner)) + writer.tail;
}

test("CSV keeps the input's columns, and never takes one of their names", async () => {
  expect(write("csv", await readRows("a.csv", "Score;headline;Clickbait\n-5;Café, open;no\n"))).toBe(
    "\ufeffScore,headline,Clickbait,id,baitmeter_score,baitmeter_clickbait,disagreement,model,reason,detail\r\n" +
      '-5,"Café, open",no,1,0.87,true,0.1603,toy@1,,\r\n',
  );
});

test.each([
  ["=SUM(A1)", "'=SUM(A1)"],
  ["+1 for this", "'+1 for this"],
  ["-2+3", "'-2+3"],
  ["@reader look", "'@reader look"],
  ["\t=1", '"\'\t=1"'],
  ["-5", "-5"],
  ["+1.5e3", "+1.5e3"],
])("the cell %j is written %j", async (text, cell) => {
  expect(csvCell(text)).toBe(cell);
  expect(write("csv", [{ id: "1", post: text }])).toContain(`\r\n1,${cell},0.87`);
});

test("any text and score read back from JSON and CSV", async () => {
  const text = fc.string({ unit: fc.constantFrom(...'a1 ",;\\\n\té😀\0'), maxLength: 12 }).map((rest) => `x${rest}`);
  const property = fc.property(text, fc.oneof(fc.nat(10_000), fc.constantFrom(0, 1, 10, 10_000)), (id, steps) => {
    const verdict = { ...VERDICT, score: steps / 1e4 };
    const rows = [{ id, post: id }];
    expect(write("jsonl", rows, [verdict])).toBe(`${JSON.stringify({ id, ...verdict })}\n`);
    expect(JSON.parse(write("json", rows, [verdict]))).toEqual([{ id, ...verdict }]);
    const [row] = Papa.parse(write("csv", rows, [verdict]), { header: true, delimiter: ",", newline: "\r\n" }).data;
    expect(row).toMatchObject({ id, headline: id, score: `${verdict.score}` });
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a table shows no control character", () => {
  expect(write("table", [{ id: "1", post: "Red \x1b[31m\nalert" }]).split("\n")[1]).toBe(
    "1         0.87   clickbait   Red  [31m alert",
  );
});
