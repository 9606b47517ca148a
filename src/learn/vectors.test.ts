import { describe, expect, it } from "vitest";
import { learnCbow } from "./cbow.ts";
import { Doc2Vec, learnDoc2Vec } from "./doc2vec.ts";
import { seeded } from "./random.ts";
import { TokenCorpus } from "./token-corpus.ts";

const WIDTH = 24;
const TOPICS = [..."abcde"];
const random = seeded(3);
const sentence = (topic: string) => Array.from({ length: 12 }, () => `${topic}${Math.floor(random() * 40)}`);
const corpus = new TokenCorpus();
for (let at = 0; at < 1500; at++) corpus.add(sentence(TOPICS[at % TOPICS.length]));
const texts = corpus.numbered(1, 1000);

const dot = (a: Float32Array, b: Float32Array) => a.reduce((sum, value, at) => sum + value * b[at], 0);

/** The share of vectors whose nearest other vector has the same topic. */
function purity(vectors: Float32Array[], topics: string[]): number {
  const right = vectors.filter((vector, at) => {
    const closeness = vectors.map((other) =>
      other === vector ? -Infinity : dot(vector, other) / dot(other, other) ** 0.5,
    );
    return topics[closeness.indexOf(Math.max(...closeness))] === topics[at];
  });
  return right.length / vectors.length;
}

it("numbers a corpus by frequency, and leaves out rare words", () => {
  const small = new TokenCorpus();
  for (const text of ["rare b constructor", "once", "constructor b constructor c c"]) small.add(text.split(" "));
  const { words, counts, tokens, starts } = small.numbered(2, 2);
  expect([words, [...counts], [...tokens], [...starts]]).toEqual([
    ["constructor", "b"],
    [3, 2],
    [1, 0, 0, 1, 0],
    [0, 2, 2, 5],
  ]);
});

describe("CBOW", () => {
  const learn = (seed: number) => learnCbow(texts, { width: WIDTH, epochs: 5, random: seeded(seed) });

  it("puts words of one topic together", () => {
    const all = learn(1);
    const vectors = texts.words.map((_, id) => all.subarray(id * WIDTH, (id + 1) * WIDTH));
    const topics = texts.words.map((word) => word[0]);
    expect(purity(vectors, topics)).toBe(1);
  });

  it("follows from its seed", () => {
    expect(learn(1)).toEqual(learn(1));
    expect(learn(1)).not.toEqual(learn(2));
  });
});

describe("Doc2Vec", () => {
  const model = new Doc2Vec(learnDoc2Vec(texts, { width: WIDTH, epochs: 10, random: seeded(1) }), texts.counts, WIDTH);
  const infer = (words: string[]) => model.infer(words.map((word) => texts.words.indexOf(word)));

  it("puts new texts of one topic together", () => {
    const topics = Array.from({ length: 50 }, (_, at) => TOPICS[at % TOPICS.length]);
    expect(purity(topics.map(sentence).map(infer), topics)).toBe(1);
  });

  it("gives a text the same vector whatever came before", () => {
    const text = sentence("a");
    const first = infer(text);
    infer(sentence("b"));
    expect(infer(text)).toEqual(first);
  });

  it("gives zeros for no words", () => {
    expect(infer([])).toEqual(new Float32Array(WIDTH));
  });
});
