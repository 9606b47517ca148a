import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readBrief, readRows } from "../../test/support/read-rows.ts";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}.parquet`, import.meta.url));

test.each(["snappy", "zstd"])("%s row groups give exact ids, lists and nulls", async (codec) => {
  const rows = await readRows("standard input", fixture(`posts-${codec}`));
  expect(rows.map(({ id, post }) => [id, post])).toEqual([
    ["858368123753435137", { text: "It’s a café, really", paragraphs: ["One", "Two"] }],
    ["8", { text: "Second story", paragraphs: [] }],
    ["9", { text: "" }],
  ]);
});

test("columns with no role are read only when wanted, and paths reach into structs", async () => {
  const file = fixture("posts-snappy");
  expect((await readRows("a", file))[0].layout.names).toEqual(["id", "headline", "paragraphs"]);
  expect((await readRows("a", file, { allColumns: true }))[0].cells[0]).toBe(1n);
  expect((await readBrief("a", file, { column: "meta.name" }))[1]).toBe("8: b");
});

test("a cut file, and a small one that holds gigabytes, are refused", async () => {
  await expect(readRows("a", fixture("posts-snappy").subarray(0, 500))).rejects.toThrow("cut short");
  await expect(readRows("a", fixture("repeats"))).rejects.toThrow("over 200 times its size");
});
