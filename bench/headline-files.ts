import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { escapeUTF8 } from "entities/escape";
import { parquetWriteBuffer } from "hyparquet-writer";
import { oneLine } from "../src/formats/markup.ts";
import { readTexts } from "../src/formats/texts.ts";
import { csvCell } from "../src/formats/writers/csv-cell.ts";
import { inlineCell, workbookOf } from "../test/support/workbook-of.ts";
import type { BenchOptions } from "./harness.ts";

/** A file's start, each of its records, and its end. */
type Form = [string, (headline: string, id: number) => string, string?];

const record = (text: string, id: number) => JSON.stringify({ id: `${id}`, text });
const FORMS = {
  txt: ["", (headline) => headline],
  csv: ["id,headline,views\n", (headline, id) => `${id},${csvCell(headline)},${id % 9973}`],
  jsonl: ["", record],
  json: ["[", (headline, id) => (id > 1 ? "," : "") + record(headline, id), "]"],
  rss: [
    '<rss version="2.0"><channel><title>News</title>',
    (headline, id) => `<item><title>${escapeUTF8(headline)}</title><link>https://news.example/${id}</link></item>`,
    "</channel></rss>",
  ],
  html: [
    "<!doctype html><title>News</title><main>",
    (headline, id) => `<article><h2><a href="/story/${id}">${escapeUTF8(headline)}</a></h2></article>`,
    "</main>",
  ],
} satisfies Record<string, Form>;

const PACKED = {
  "txt.gz": (headlines: string[]) => gzipSync(`${headlines.join("\n")}\n`),
  parquet: (data: string[]) => new Uint8Array(parquetWriteBuffer({ columnData: [{ name: "headline", data }] })),
  xlsx: (headlines: string[]) =>
    workbookOf({
      Posts: ["headline", ...headlines].map((text) => `<row>${inlineCell(escapeUTF8(text))}</row>`).join(""),
    }),
};

export type Extension = keyof typeof FORMS | keyof typeof PACKED;

/** Real, raw link headlines, each on one line. */
export async function realHeadlines({ data }: BenchOptions): Promise<string[]> {
  const headlines: string[] = [];
  for await (const text of readTexts([join(data, "facebook/unlabelled.csv.gz")], { column: "headline" })) {
    headlines.push(oneLine(text));
  }
  return headlines;
}

function* partsOf([start, line, end = ""]: Form, headlines: readonly string[], count: number): Generator<string> {
  yield start;
  for (let from = 0; from < count; from += headlines.length) {
    const part = headlines.slice(0, count - from);
    yield part.map((headline, at) => `${line(headline, from + at + 1)}\n`).join("");
  }
  yield end;
}

/** Gives a function that writes so many real, raw headlines in a format, repeating them as needed, and returns the path. */
export async function headlineFiles(options: BenchOptions) {
  const headlines = await realHeadlines(options);
  return async (count: number, extension: Extension): Promise<string> => {
    const path = join(options.scratch, `${count}.${extension}`);
    if (extension in FORMS) {
      await writeFile(path, partsOf(FORMS[extension as keyof typeof FORMS], headlines, count));
    } else {
      const all = Array.from({ length: count }, (_, at) => headlines[at % headlines.length]);
      await writeFile(path, await PACKED[extension as keyof typeof PACKED](all));
    }
    return path;
  };
}
