import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readBrief, readRows } from "../../test/support/read-rows.ts";

test("the challenge's fields and the library's give the same post", async () => {
  const post = {
    text: "Post",
    title: "Title",
    description: "About",
    keywords: "a, b",
    paragraphs: ["One", "Two"],
    captions: ["Cap"],
  };
  const theirs = {
    postText: ["Post"],
    targetTitle: "Title",
    targetDescription: "About",
    targetKeywords: "a, b",
    targetParagraphs: ["One", "Two"],
    targetCaptions: ["Cap"],
  };
  const rows = await readRows("a.jsonl", `${JSON.stringify(post)}\r\n\r\n${JSON.stringify(theirs)}`);
  expect(rows.map((row) => row.post)).toEqual([post, post]);
});

test("ids come back exactly, and nulls, missing fields and odd keys are ordinary", async () => {
  const lines = [
    '{"id": 858368123753435137, "text": "Call 12345678901234567890, NaN"}',
    '{"ID": "007", "text": null, "title": "From the title"}',
    '{"id": null, "__proto__": {"text": "no"}, "constructor": 1, "views": NaN}',
    '{"id": 0, "Headline": "constructor"},',
  ];
  expect(await readBrief("a.jsonl", `\ufeff${lines.join("\n")}`)).toEqual([
    "858368123753435137: Call 12345678901234567890, NaN",
    "007: From the title",
    "3: ",
    "0: constructor",
  ]);
});

test("a broken record names its line and cause", async () => {
  const lines = [
    '{"text":"Good"}',
    '{"id":"k","text":"Cut',
    "",
    "[1]",
    '{"text":{"a":1}}',
    `{"text":${"[".repeat(10_000)}`,
    `{"text":"${"a".repeat(17 << 20)}"}`,
    '{"text":"Last"}',
    "7",
  ];
  expect(await readBrief("a.jsonl", lines.join("\r\n"))).toEqual([
    "1: Good",
    expect.stringMatching(/^k! line 2: it is not valid JSON/),
    "3! line 4: it is neither an object nor a string",
    expect.stringMatching(/^4! line 5: its headline is an object/),
    "5! line 6: it is nested more than 500 levels deep",
    "6! line 7: the record is over 16 MB",
    "7: Last",
    "8! line 9: it is neither an object nor a string",
  ]);
});

test("dotted paths reach into records, and are offered when no key is known", async () => {
  const line = '{"data":{"key":858368123753435137,"story":{"name":"Nested"}}}\n';
  expect(await readBrief("a.jsonl", line, { column: "data.story.name", idColumn: "data.key" })).toEqual([
    "858368123753435137: Nested",
  ]);
  await expect(readRows("a.jsonl", line)).rejects.toThrow('"data.key", "data.story.name" with --column');
});

test.each([
  '[{"title":"A"},{"title":"B"}]',
  '["A", "B"]',
  '{"title":"Export","data":{"articles":[{"title":"A"},{"title":"B"}],"tags":[{"n":1}]}}',
  '{"title":{"0":"A","1":"B"}}',
  '{"headlines":["A","B"]}',
  '{"columns":["title"],"index":[0,1],"data":[["A"],["B"]]}',
  '{"0":{"title":"A"},"1":{"title":"B"}}',
  '{\n  "title": "A"\n}\n{\n  "title": "B"\n}\n',
  '{"title":"A"}\n{"title":"B"}',
])("the JSON %j has two posts", async (json) => {
  expect(await readBrief("a.json", json)).toEqual(["1: A", "2: B"]);
});

test("two lists of posts need choosing, and a cut array says so", async () => {
  const two = '{"old":[{"text":"A"}],"new":[{"text":"B"}]}';
  await expect(readRows("a.json", two)).rejects.toThrow('"old", "new" with --sheet');
  expect(await readBrief("a.json", two, { sheet: "new" })).toEqual(["1: B"]);
  expect(await readBrief("a.json", '[{"text":"A"},\n{"text":oops},\n{"text":"C"},')).toEqual([
    "1: A",
    expect.stringMatching(/^2! line 2/),
    "3: C",
    expect.stringContaining("cut short"),
  ]);
});

test("any array of posts reads back, however its bytes arrive", async () => {
  const text = fc.string({ unit: fc.constantFrom(...'a "\\[]{},\n'), maxLength: 8 });
  const posts = fc.array(fc.record({ text, extra: fc.jsonValue({ maxDepth: 2 }) }), { maxLength: 6 });
  const property = fc.property(posts, fc.nat(2), fc.integer({ min: 1, max: 30 }), async (made, indent, block) => {
    const rows = await readRows("a.json", JSON.stringify(made, null, indent), { block });
    expect(rows.map((row) => row.problem ?? row.post)).toEqual(made.map((post) => post.text));
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
