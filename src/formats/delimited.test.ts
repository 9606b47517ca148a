import * as fc from "fast-check";
import iconv from "iconv-lite";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { readBrief, readRows } from "../../test/support/read-rows.ts";

const CLEAN = 'id,headline\n7,"It’s a café, really"\n8,Second story\n';
const ROWS = ["7: It’s a café, really", "8: Second story"];

test.each([
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["CR", CLEAN.replaceAll("\n", "\r")],
  ["mixed line ends and no last one", CLEAN.replace("\n", "\r\n").trimEnd()],
  ["a byte-order mark", `\ufeff${CLEAN}`],
  ["semicolons", "id;headline\n7;It’s a café, really\n8;Second story\n"],
  ["tabs", "ID\tHeadline \n7\tIt’s a café, really\n8\tSecond story\n"],
  ["spaces after commas", 'id, headline\n7, "It’s a café, really"\n8, Second story\n'],
  ["a title and details above", `Weekly headlines, by title\n\nTitle,Export\n${CLEAN}`],
  ["a line that names the separator", `sep=,\n${CLEAN}`],
  ["empty rows", CLEAN.replace("8,", '\n  \n,\n"",""\n8,')],
  ["a code fence", `\`\`\`csv\n${CLEAN}\`\`\`\n`],
  ["a name that only holds the word", CLEAN.replace("headline", "Page Title")],
  ["UTF-16", iconv.encode(CLEAN, "utf16le", { addBOM: true })],
  ["big-endian UTF-16 with no mark", iconv.encode(CLEAN, "utf16be")],
  ["Windows-1252", iconv.encode(CLEAN, "windows-1252")],
])("%s gives the clean file's rows", async (_, content) => {
  expect(await readBrief("a.csv", content)).toEqual(ROWS);
});

test("an encoding is found however late its first accent is, and can be given", async () => {
  const late = iconv.encode(`headline\n${"Plain words\n".repeat(30_000)}Café “ouvert”\n`, "windows-1252");
  expect((await readBrief("a.csv", late)).at(-1)).toBe("30001: Café “ouvert”");
  expect(await readBrief("a.csv", iconv.encode("başlık\nŞok\n", "windows-1254"), { encoding: "windows-1254" })).toEqual(
    ["1: Şok"],
  );
  await expect(readRows("a.csv", CLEAN, { encoding: "klingon" })).rejects.toThrow("not a known encoding");
});

test("bytes that do not decode spoil their own record and no other", async () => {
  const content = Buffer.concat([
    Buffer.from("id,headline\n6,Bad "),
    Buffer.of(0xff, 10),
    Buffer.from(CLEAN.slice(12)),
  ]);
  expect(await readBrief("a.csv", content)).toEqual([
    expect.stringMatching(/^6! line 2: its bytes.*--encoding/),
    ...ROWS,
  ]);
  const halfPair = Buffer.from("\ufeffheadline\nBad \ud800 one\nGood\n", "utf16le");
  expect(await readBrief("a.csv", halfPair)).toEqual([expect.stringMatching(/^1! line 2/), "2: Good"]);
});

test("a broken row names its line, and the rows after it are read", async () => {
  const rows = await readBrief(
    "a.csv",
    'id,headline\n1,"Two\nlines"\n2,"Never closed\n3,"Quoted" at the start\n4,Too,many\n5\n6,5" tall\n',
  );
  expect(rows).toEqual([
    "1: Two\nlines",
    "2! line 4: a quote opens a cell and nothing closes it",
    '3: "Quoted" at the start',
    expect.stringMatching(/^4! line 6: it has 3 cells and the header has 2/),
    "5: ",
    '6: 5" tall',
  ]);
  expect(await readBrief("a.csv", "headline,views\nA story,5\nTotal,5\n")).toEqual([
    "1: A story",
    "2! line 3: it is a row of totals, not a post",
  ]);
});

test("in a table of one column, commas are text", async () => {
  expect(await readBrief("a.csv", 'Headline\nYes, really\n"No, quoted"\n')).toEqual([
    "1: Yes, really",
    "2: No, quoted",
  ]);
});

test("a row over 16 MB is one unreadable row, and so is a stray quote with more than that after it", async () => {
  const huge = `id,headline\n1,"${"word word\n".repeat(1_800_000)}"\n2,After\n`;
  expect(await readBrief("a.csv", huge)).toEqual(["1! line 2: the record is over 16 MB", "2: After"]);
  const stray = await readRows("a.csv", `id,headline\n1,"Open\n${`2,${"word ".repeat(2000)}\n`.repeat(1800)}`);
  expect([stray.length, stray.filter((row) => row.problem).length]).toEqual([1801, 1]);
});

test("where the headline's column is unclear, the message lists the candidates and the option", async () => {
  await expect(readRows("a.csv", "key;Story name\n1;A\n")).rejects.toThrow(
    'pick one of "key", "Story name" with --column',
  );
  await expect(readRows("a.csv", "Story,kind\nA,post\nB,post\n")).rejects.toThrow('pick one of "Story", "kind"');
  await expect(readRows("a.csv", "Headline A,Headline B\nx,y\n")).rejects.toThrow(
    '"Headline A", "Headline B" with --column',
  );
  await expect(readRows("a.csv", CLEAN, { idColumn: "key" })).rejects.toThrow(/no column "key".*--id-column/);
  expect(await readBrief("a.csv", "key;Story name\nk;A\n", { column: "story name", idColumn: "key" })).toEqual([
    "k: A",
  ]);
});

test("any table that Papa Parse writes reads back, however its bytes arrive", async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'ab ,;\t"\n\r'), maxLength: 6 });
  const table = fc.array(
    fc.tuple(
      cell.map((text) => `x${text}`),
      cell,
      cell,
    ),
    { maxLength: 8 },
  );
  const style = fc.record({
    delimiter: fc.constantFrom(",", ";", "\t"),
    newline: fc.constantFrom("\n", "\r\n", "\r"),
    quotes: fc.boolean(),
  });
  const property = fc.property(table, style, fc.integer({ min: 1, max: 40 }), async (rows, how, block) => {
    const read = await readRows("a.csv", Papa.unparse([["id", "text", "note"], ...rows], how), { block });
    expect(read.map(({ cells }) => cells)).toEqual(rows);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
