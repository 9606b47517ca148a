import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readWord2Vec } from "./word2vec-file.ts";

type Entries = [string, number[]][];

const ENTRIES: Entries = [
  ["the", [0.5, -1, 2]],
  ["café", [0.25, 0, -0.125]],
  ["constructor", [3, 4, 5]],
];

const text = (entries: Entries) => entries.map(([word, numbers]) => `${word} ${numbers.join(" ")} \n`).join("");
const binary = (entries: Entries, ending: string) =>
  Buffer.concat([
    Buffer.from(`${entries.length} ${entries[0][1].length}\n`),
    ...entries.flatMap(([word, numbers]) => [
      Buffer.from(`${word} `),
      Buffer.from(Float32Array.from(numbers).buffer),
      Buffer.from(ending),
    ]),
  ]);

async function read(file: string | Buffer, chunk = 7): Promise<Entries> {
  const bytes = Buffer.from(file);
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunk) }, (_, at) =>
    bytes.subarray(at * chunk, (at + 1) * chunk),
  );
  const found: Entries = [];
  await readWord2Vec(chunks, (word, vector) => found.push([word, [...vector()]]));
  return found;
}

describe("readWord2Vec", () => {
  it.each([
    ["binary, as word2vec writes it", binary(ENTRIES, "\n")],
    ["binary, as gensim writes it", binary(ENTRIES, "")],
    ["text", `3 3\n${text(ENTRIES)}`],
    ["text with no count, as GloVe writes it", text(ENTRIES)],
    ["text with no last line break", `3 3\n${text(ENTRIES).trimEnd()}`],
    ["text saved on Windows", `\ufeff3 3\n${text(ENTRIES)}\n`.replaceAll("\n", "\r\n")],
  ])("reads %s", async (_, file) => {
    expect(await read(file)).toEqual(ENTRIES);
  });

  it("reads binary numbers whose bytes are spaces and line breaks", async () => {
    const number = fc
      .uint8Array({ min: 10, max: 32, minLength: 4, maxLength: 4 })
      .map((bytes) => new Float32Array(bytes.buffer)[0]);
    const entry = fc.tuple(fc.stringMatching(/^[a-z]{1,8}$/), fc.array(number, { minLength: 5, maxLength: 5 }));
    const property = fc.property(fc.array(entry, { minLength: 1 }), async (entries) => {
      expect(await read(binary(entries, "\n"))).toEqual(entries);
    });
    await fc.assert(property, { seed: 1 });
  });

  it("joins entries that lie across the pieces of a large file", async () => {
    const entries: Entries = Array.from({ length: 3000 }, (_, at) => [`w${at}`, new Array(300).fill(at)]);
    for (const file of [binary(entries, "\n"), text(entries)]) {
      expect((await read(file, 65_536)).join()).toBe(entries.join());
    }
  });

  it.each([
    ["", "is in neither of word2vec's formats"],
    ["id,headline\n1,hello\n", "is in neither of word2vec's formats"],
    [binary(ENTRIES, "\n").subarray(0, 40), "is cut short after 2 of its 3 vectors"],
    [`4 3\n${text(ENTRIES)}`, "is cut short after 3 of its 4 vectors"],
    ["2 3\na 1 2 3\nb 1 2\n", 'does not have 3 numbers for "b"'],
    ["2 3\na 1 2 3\nb 1 nan 2\n", 'does not have 3 numbers for "b"'],
  ])("refuses a bad file (%#)", async (file, message) => {
    await expect(read(file)).rejects.toThrow(message);
  });
});
