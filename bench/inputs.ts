import { type Benchmark, baitmeter, shown, timed } from "./harness.ts";
import { headlineFiles } from "./headline-files.ts";

const MILLION = 1_000_000;

/** `score` with `fast` on each streamed format, and on ten times the rows. */
export const run: Benchmark = async (options) => {
  const fileOf = await headlineFiles(options);
  const csv = fileOf(MILLION, "csv");
  const cases = [
    ["1,000,000 lines of text", fileOf(MILLION, "txt")],
    ["1,000,000 rows of CSV", csv],
    ["the same, written as CSV", csv, "--format", "csv"],
    ["1,000,000 records of JSON Lines", fileOf(MILLION, "jsonl")],
    ["10,000,000 lines of text", fileOf(10 * MILLION, "txt")],
  ];
  const runs = cases.map(([, ...words]) => timed(options, baitmeter("score", "--model", "fast", ...words), false));
  const rows = runs.map(({ seconds, megabytes }, at) => [
    cases[at][0],
    shown(seconds),
    `${(seconds / runs[0].seconds).toFixed(2)}×`,
    shown(megabytes),
  ]);
  return [{ title: "Formats and sizes", columns: ["input", "seconds", "against the first", "peak MB"], rows }];
};
