import { closeSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { oneLine } from "../src/formats/markup.ts";
import { readTexts } from "../src/formats/texts.ts";
import { csvCell } from "../src/formats/writers/csv-cell.ts";
import type { BenchOptions } from "./harness.ts";

const FORMS = {
  txt: ["", (headline: string) => headline],
  csv: ["id,headline,views\n", (headline: string, id: number) => `${id},${csvCell(headline)},${id % 9973}`],
  jsonl: ["", (text: string, id: number) => JSON.stringify({ id: `${id}`, text })],
} as const;

/** Real, raw link headlines, each on one line. */
export async function realHeadlines({ data }: BenchOptions): Promise<string[]> {
  const headlines: string[] = [];
  for await (const text of readTexts([join(data, "facebook/unlabelled.csv.gz")], { column: "headline" })) {
    headlines.push(oneLine(text));
  }
  return headlines;
}

/** Gives a function that writes so many real, raw headlines in a format, repeating them as needed, and returns the path. */
export async function headlineFiles(options: BenchOptions) {
  const { scratch } = options;
  const headlines = await realHeadlines(options);
  return (count: number, format: keyof typeof FORMS): string => {
    const path = join(scratch, `${count}.${format}`);
    const [head, line] = FORMS[format];
    const file = openSync(path, "w");
    writeSync(file, head);
    for (let from = 0; from < count; from += headlines.length) {
      writeSync(
        file,
        headlines
          .slice(0, count - from)
          .map((headline, at) => `${line(headline, from + at + 1)}\n`)
          .join(""),
      );
    }
    closeSync(file);
    return path;
  };
}
