import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { baitmeter, scratchFolder } from "./run-command.ts";

const cwd = scratchFolder();
const load = (name) => readFileSync(join(cwd, name), "latin1");
const save = (name, text) => writeFileSync(join(cwd, name), text, "latin1");
const score = (...words) => baitmeter(["score", "in.csv", ...words], { cwd });

const ROWS = Array.from({ length: 3000 }, (_, at) => `${at},"${at} things that\r\nthe mayor knows"\n`).join("");
save("in.csv", `id,headline\nbad,row,here\n${ROWS}`);

test.each(["out.jsonl", "out.csv"])(
  "%s is finished from wherever it was cut, with the same bytes, summary and status",
  (name) => {
    const first = score("-o", name);
    const whole = load(name);
    const rowEnd = whole.indexOf("\n", whole.indexOf("2500") + 30);
    for (const cut of [5, rowEnd, rowEnd + 30, whole.length]) {
      save(`${name}.partial`, whole.slice(0, cut));
      const { status, stderr } = score("-o", name, "--resume");
      expect([status, load(name) === whole, stderr.replace(/^Kept.*\n/, "")]).toEqual([3, true, first.stderr]);
      expect(stderr).toMatch(cut > 5 ? /^Kept \d{4} rows/ : /^Kept (?:no|0) rows/);
    }
  },
);

test("a partial file from another run is refused, and left as it was", () => {
  const partial = score().stdout.slice(0, 50_000);
  save("other.jsonl.partial", partial);
  for (const words of [["--model", "linear"], ["--threshold", "1"], ["--explain"], ["--column", "id"]]) {
    expect(score("-o", "other.jsonl", "--resume", ...words)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("leave out --resume"),
    });
  }
  utimesSync(join(cwd, "other.jsonl.partial"), 1, 1);
  expect(score("-o", "other.jsonl", "--resume").stderr).toContain("in.csv has changed");
  expect(load("other.jsonl.partial") === partial).toBe(true);
});
