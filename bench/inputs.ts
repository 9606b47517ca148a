import { type Benchmark, baitmeter, medianTimes, shown, timed } from "./harness.ts";
import { type Extension, headlineFiles } from "./headline-files.ts";

const MILLION = 1_000_000;

/** Feeds and pages are read whole, so theirs are near the limits on size. */
const CASES: [name: string, extension: Extension, rows: number, ...flags: string[]][] = [
  ["text", "txt", MILLION],
  ["text", "txt", 10 * MILLION],
  ["text, gzipped", "txt.gz", MILLION],
  ["CSV", "csv", MILLION],
  ["CSV, written as CSV", "csv", MILLION, "--format", "csv"],
  ["JSON Lines", "jsonl", MILLION],
  ["JSON", "json", MILLION],
  ["Parquet", "parquet", MILLION],
  ["xlsx", "xlsx", MILLION],
  ["a feed", "rss", 50_000],
  ["a page's links", "html", 10_000, "--links"],
];

/** `score` with `fast` on each format: one row, and many. */
export const run: Benchmark = async (options) => {
  const fileOf = await headlineFiles(options);
  const rows = [];
  for (const [name, extension, count, ...flags] of CASES) {
    const [one] = medianTimes([baitmeter("score", await fileOf(1, extension), ...flags)], 5);
    const { seconds, megabytes } = timed(options, baitmeter("score", await fileOf(count, extension), ...flags), false);
    rows.push([name, ...[one, count, seconds, count / seconds, megabytes].map(shown)]);
  }
  return [{ title: "inputs", columns: ["input", "one row, ms", "rows", "seconds", "rows a second", "peak MB"], rows }];
};
