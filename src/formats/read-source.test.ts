import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readBrief, readRows } from "../../test/support/read-rows.ts";
import { BaitmeterError } from "../error.ts";
import { INPUT_FORMATS } from "./options.ts";

test.each([
  ["One, with a comma\n\nThree\r\n", ["1: One, with a comma", "2: ", "3: Three"]],
  [
    "Title, deed and all go missing in Ohio\nNext, more\n",
    ["1: Title, deed and all go missing in Ohio", "2: Next, more"],
  ],
  ["Headline writers hate this\n", ["1: Headline writers hate this"]],
  ["[Video] Man bites dog\n", ["1: [Video] Man bites dog"]],
  ["{Updated} Man bites dog\n", ["1: {Updated} Man bites dog"]],
  ["<3 this story\n", ["1: <3 this story"]],
  ['{"id":"a","text":"One"}\n', ["a: One"]],
  ["views;Headline\n5;One\n", ["1: One"]],
  ["headline\nOne, two\n", ["1: One, two"]],
  ["<!-- saved -->\n<!DOCTYPE html><title>One</title>", ["1: One"]],
])("standard input that reads %j", async (text, rows) => {
  expect(await readBrief("standard input", text, { articles: false })).toEqual(rows);
});

test("the format can be given, and what is not text is refused", async () => {
  expect(await readBrief("a.csv", "headline\n{}", { inputFormat: "text" })).toEqual(["1: headline", "2: {}"]);
  await expect(readRows("a.png", Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"))).rejects.toThrow(
    "is not text",
  );
});

test("line N is row N, whatever the line ends and however the bytes arrive", async () => {
  const lines = fc.array(fc.string({ unit: fc.constantFrom(...'ab ,"é’😀'), minLength: 1, maxLength: 8 }), {
    maxLength: 8,
  });
  const property = fc.property(
    lines,
    fc.constantFrom("\n", "\r\n", "\r"),
    fc.integer({ min: 1, max: 20 }),
    async (made, end, block) => {
      const rows = await readRows("a", made.join(end), { block, inputFormat: "text" });
      expect(rows.map(({ id, line, post }) => [id, line, post])).toEqual(
        made.map((text, at) => [`${at + 1}`, at + 1, text]),
      );
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

const fixture = (path) => readFileSync(new URL(path, import.meta.url));

// Parquet is not here: hyparquet can spin for minutes on a damaged run length.
const SAMPLES = {
  "a.txt": "One line\nAnother, café\n",
  "a.csv": 'Title\n\nid,headline,label\n1,"A ""b"",\nc",1\n2,d,0\n',
  "a.jsonl": '{"id":858368123753435137,"postText":["A"],"postMedia":["m"]}\n{"text":"\\u00e9"}\n',
  "a.json": '[{"text":"A","n":[1,{"b":"]"}]},\n"B"]',
  "b.json":
    '{"version":"https://jsonfeed.org/version/1","items":[{"id":1,"url":"/a","title":"A"}],"data":[["x"]],"columns":["text"]}',
  "a.rss":
    '<?xml version="1.0"?><rss xml:base="x:"><channel><item><title><![CDATA[A]]>&amp;</title><link>/a</link></item></channel></rss>',
  "a.opml": '<opml><body><outline text="A" xmlUrl="http://a.example/"/></body></opml>',
  "a.html": fixture("pages/fixtures/newspaper/page.html"),
  "a.xlsx": fixture("fixtures/posts.xlsx"),
};

async function expectRowsOrRefusal(name, bytes, options) {
  const rows = await readRows(name, bytes, { articles: false, ...options }).catch((error) => {
    if (!(error instanceof BaitmeterError)) throw error;
    return [];
  });
  expect(rows.every(({ id }) => typeof id === "string" && id !== "")).toBe(true);
}

test.each(Object.entries(SAMPLES))("any damage to %s gives rows or a clear error", async (name, sample) => {
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('"<>[]{},&\\\n\r\0')));
  const edit = fc.tuple(fc.nat(), fc.nat(3), fc.array(byte, { maxLength: 3 }), fc.boolean());
  const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 4 }), fc.boolean(), async (edits, links) => {
    const bytes = [...Buffer.from(sample)];
    for (const [at, cut, put, inPlace] of edits) bytes.splice(at % bytes.length, inPlace ? put.length : cut, ...put);
    await expectRowsOrRefusal(name, Buffer.from(bytes), { links });
  });
  await fc.assert(property, { seed: 1, numRuns: 80 });
});

test.each(INPUT_FORMATS)("any bytes read as %s give rows or a clear error", async (inputFormat) => {
  const property = fc.property(fc.uint8Array({ maxLength: 200 }), (bytes) =>
    expectRowsOrRefusal("a", bytes, { inputFormat }),
  );
  await fc.assert(property, { seed: 1, numRuns: 50 });
});
