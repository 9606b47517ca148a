import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readBrief, readRows } from "../../../test/support/read-rows.ts";
import { inlineCell as cell, workbookOf } from "../../../test/support/workbook-of.ts";
import { zipOf } from "../../../test/support/zip-of.ts";

const BOOK = readFileSync(new URL("../fixtures/posts.xlsx", import.meta.url));

test("the sheet and header are found, and cells read as they are shown", async () => {
  const rows = await readRows("a.xlsx", BOOK);
  expect(rows.slice(0, 2).map(({ cells }) => cells)).toEqual([
    ["858368123753435137", "It’s a café, really", "2031-01-15", "0.1", "true"],
    ["8", "Second story", "2031-02-03 09:30:00", "-5", "false"],
  ]);
  expect(rows[2].problem).toBe("line 7: its headline is a formula with no result (#N/A)");
});

test("a sheet can be picked, and must be where two have headlines", async () => {
  expect(await readBrief("a.xlsx", BOOK, { sheet: "old" })).toEqual(["1: A hidden story"]);
  await expect(readRows("a.xlsx", BOOK, { sheet: "May" })).rejects.toThrow('"Notes", "Stories", "Old"');
  const rows = `<row>${cell("headline")}</row><row>${cell("A story")}</row>`;
  const two = await workbookOf({ May: rows, June: rows });
  await expect(readRows("a.xlsx", two)).rejects.toThrow('pick one of "May", "June" with --sheet');
  expect(await readBrief("a.xlsx", two, { sheet: "2" })).toEqual(["1: A story"]);
});

test("rich text is joined without its phonetic guide, and a far cell costs nothing", async () => {
  const strings =
    '<si><r><t>Big</t></r><r><t xml:space="preserve"> &amp; bold_x000D_one</t></r><rPh><t>guide</t></rPh></si>';
  const rows = `<row>${cell("title")}</row><row r="1048576"><c r="A1048576" t="s"><v>0</v></c>${cell("far", "XFD1048576")}</row>`;
  expect(await readBrief("a.xlsx", await workbookOf({ One: rows }, strings))).toEqual(["1: Big & bold\rone"]);
});

test("what is not a whole workbook is refused by cause", async () => {
  await expect(readRows("a.xlsx", BOOK.subarray(0, 2000))).rejects.toThrow("cut short or damaged");
  await expect(readRows("a.ods", await zipOf({ mimetype: "x" }))).rejects.toThrow("not an xlsx workbook");
  await expect(readRows("a.xls", Buffer.from("d0cf11e0a1b11ae1", "hex"))).rejects.toThrow("old .xls workbook");
  await expect(readRows("a.xlsx", await workbookOf({ One: "<a>".repeat(10_000) }))).rejects.toThrow(
    "more than 500 levels",
  );
});
