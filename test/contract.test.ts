// What every model promises. A bundled model joins by being in BUNDLED.
import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { readExamples } from "../src/formats/examples.ts";
import { loadModel } from "../src/index.ts";
import { BUNDLED } from "../src/models/bundled.ts";
import { BAIT, FOREIGN, NEWS } from "./support/headlines.ts";

const MEGABYTES = { fast: 3, accurate: 30, linear: 5, hybrid: 15 };
const ARTICLE = {
  text: NEWS[0],
  title: "Transport bill clears the Senate",
  description: "The bill now goes to the House.",
  keywords: "senate, transport",
  paragraphs: ["Senators voted 61 to 39 on Thursday.", "The money is for roads and bridges."],
  captions: ["The Capitol on Thursday"],
};

describe.each(BUNDLED)("%s", (name) => {
  const bytes = readFileSync(`weights/${name}.safetensors`);
  let model: Awaited<ReturnType<typeof loadModel>>;
  const scoresOf = async (posts) => (await model.scoreAll(posts)).map(({ score }) => score);
  beforeAll(async () => {
    model = await loadModel(name, { threads: 1 });
  });
  afterAll(() => model.close());

  test("is within its size, and has a card for these exact weights", () => {
    expect(bytes.length).toBeLessThanOrEqual(MEGABYTES[name] * 1e6);
    expect(JSON.parse(readFileSync("weights/cards.json", "utf8"))).toHaveProperty([model.id]);
  });

  test("tells clear bait from clear news, in verdicts of four decimals", async () => {
    const verdicts = await model.scoreAll([...BAIT, ...NEWS, ARTICLE]);
    expect(verdicts.map(({ clickbait }) => clickbait)).toEqual([
      ...BAIT.map(() => true),
      ...NEWS.map(() => false),
      false,
    ]);
    for (const { score, model: id } of verdicts) {
      expect(String(score)).toMatch(/^(0|1|0\.\d{1,4})$/);
      expect(id).toMatch(new RegExp(`^${name}@[\\da-f]{8}$`));
    }
  });

  test("gives a post the same verdict alone, in any batch, in a stream, from bytes and on two threads", async () => {
    const posts = [...BAIT, ARTICLE, "", ...NEWS, "Wow", NEWS.join(" ")];
    const alone = [];
    for (const post of posts) alone.push(await model.score(post));
    expect(await model.scoreAll(posts.toReversed())).toEqual(alone.toReversed());
    const other = await loadModel(bytes, { threads: 2 });
    const streamed = [];
    for await (const verdict of other.scoreStream(posts)) streamed.push(verdict);
    await other.close();
    expect(streamed).toEqual(alone);
    await expect(other.score("Wow")).rejects.toThrow("closed");
  });

  test.each([
    ["capitals", (text) => text.toUpperCase()],
    ["Title Case", (text) => text.replace(/(?<=^| )\w/g, (letter) => letter.toUpperCase())],
    ["curly quotes", (text) => text.replaceAll("'", "’")],
    ["spacing", (text) => ` ${text.replaceAll(" ", " \u00a0")}\n`],
    ["a trailing link", (text) => `${text} https://example.com/a1`],
    ["invisible characters", (text) => text.replaceAll("e", "e\u200b")],
    ["look-alike letters", (text) => text.replaceAll("o", "о").replaceAll("e", "е")],
    ["being given as a title", (title) => ({ text: null, title })],
  ])("is not moved by %s", async (_, change) => {
    expect(await scoresOf([...BAIT, ...NEWS].map(change))).toEqual(await scoresOf([...BAIT, ...NEWS]));
  });

  test("declines what it cannot judge, with the reason", async () => {
    const reasonsOf = async (posts) => (await model.scoreAll(posts)).map(({ reason }) => reason);
    expect(new Set(await reasonsOf(["", " \u200b", "https://example.com/a", "---", {}]))).toEqual(new Set(["empty"]));
    expect(await reasonsOf(FOREIGN)).toEqual(FOREIGN.map(() => "language"));
    expect(await reasonsOf(["Zugzwang", "constructor", "__proto__", "2027"])).toEqual(Array(4).fill(undefined));
    expect(await model.scoreAll([null, { text: 5 }])).toEqual([
      { score: null, reason: "unreadable", detail: expect.stringContaining("not null") },
      { score: null, reason: "unreadable", detail: '"text" must be a string' },
    ]);
  });

  test("calls clickbait from the threshold up, and can be told not to abstain", async () => {
    const [threshold] = await scoresOf([NEWS[0]]);
    const eager = await loadModel(name, { threshold, abstain: false, threads: 1 });
    expect(await eager.score(NEWS[0])).toMatchObject({ score: threshold, clickbait: true });
    const property = fc.property(fc.string({ unit: "binary" }), async (text) => {
      const { score } = await eager.score(text);
      return typeof score === "number" && score >= 0 && score <= 1;
    });
    await fc.assert(property, { seed: 1, numRuns: 30, examples: [[""], [FOREIGN[0]]] });
    await eager.close();
    await expect(loadModel(name, { threshold: 50 })).rejects.toThrow("from 0 to 1");
  });

  test("explains truly: each effect is what taking that word out does", async () => {
    const text = `😱 ${BAIT[0].replace("'", "’")} https://example.com/a`;
    const { words, ...verdict } = await model.explain(text);
    expect(verdict).toEqual(await model.score(text));
    expect(words.map((word) => word.text).join(" ")).toBe("😱 You won’t believe what this dog did next");
    const without = await scoresOf(words.map(({ start, end }) => text.slice(0, start) + text.slice(end)));
    for (const [at, word] of words.entries()) {
      expect(text.slice(word.start, word.end)).toBe(word.text);
      expect(word.effect).toBeCloseTo(verdict.score - without[at], 6);
    }
    expect(await model.explain("")).toEqual({ score: null, reason: "empty", words: [] });
  });

  test("reads only the start of a huge text", async () => {
    const repeated = (times) => `${BAIT[1]} `.repeat(times);
    expect(await model.score(repeated(50_000))).toEqual(await model.score(repeated(20)));
    expect((await model.explain(repeated(50_000))).words).toHaveLength(100);
  });
});

test.each(["fast", "accurate"])("%s is nine tenths right on topics newer than its data", async (name) => {
  const model = await loadModel(name, { threads: 1 });
  const examples = await readExamples(["test/fixtures/recent-topics.csv"], {});
  const verdicts = await model.scoreAll(examples.map(({ post }) => post));
  await model.close();
  expect(
    verdicts.filter(({ clickbait }, at) => clickbait === examples[at].label.clickbait).length,
  ).toBeGreaterThanOrEqual(90);
});
