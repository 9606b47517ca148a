import * as fc from "fast-check";
import { expect, test } from "vitest";
import { normalise, tidy } from "./normalise.ts";
import { firstWords, wordSpans } from "./words.ts";

const options = { seed: 1, numRuns: 500 };

test.each([
  ["You WON’T  Believe\t“This”\u00a0", `you won't believe "this"`],
  ["Read this https://example.com/a?b=c", "read this"],
  ["Read this t.co/Ab12 now", "read this now"],
  ["Sho\u200bck\u00ading \ufeffnews", "shocking news"],
  ["Ѕhосking nеws", "shocking news"],
  ["Новости дня", "новости дня"],
  ["ＢＩＧ 𝐧𝐞𝐰𝐬", "big news"],
  ["Q&amp;A: 24/7 and/or never", "q&a: 24/7 and/or never"],
  ["İSTANBUL'DA KAR", "istanbul'da kar"],
])("%j is read as %j", (raw, clean) => {
  expect(normalise(raw)).toBe(clean);
});

test("the short cut for plain text gives what the full rules give", async () => {
  await fc.assert(
    fc.property(fc.string({ unit: "grapheme-ascii" }), (raw) => normalise(raw) === tidy(raw).toLowerCase()),
    options,
  );
});

test("any text comes out well formed, on one line, with single spaces", async () => {
  const property = fc.property(fc.string({ unit: "binary" }), (raw) => {
    expect(normalise(raw)).not.toMatch(/^ | $| {2}|[^\S ]|\p{Cc}|\p{Cs}/u);
  });
  await fc.assert(property, options);
});

test("words are found where a reader sees them, and links are not words", () => {
  const raw = "Don’t pay $1,000.50 😱 https://example.com/now café";
  expect(wordSpans(raw, 9).map(({ start, end }) => raw.slice(start, end))).toEqual([
    "Don’t",
    "pay",
    "1,000.50",
    "😱",
    "café",
  ]);
});

test("a text is cut by words, and by characters where it has no spaces", () => {
  expect(firstWords("one two three four", 2)).toBe("one two");
  expect(firstWords("字".repeat(1000), 2)).toHaveLength(40);
});
