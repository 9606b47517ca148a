import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadModel } from "../src/index.ts";
import { baitmeter, scratchFolder } from "./run-command.ts";
import { BAIT, FOREIGN, NEWS } from "./support/headlines.ts";

const folder = scratchFolder();

test("check gives people each verdict with its causes, and --strict fails on bait alone", () => {
  const { status, stdout } = baitmeter(["check", BAIT[0], `${NEWS[0]}\u001b[2J`, FOREIGN[0]]);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /next\n {2}\d\.\d\d clickbait .*: \S+ \+0\.\d\d.*\n.*\n {2}0\.\d\d not clickbait.*\n.*\n {2}not judged/,
  );
  expect(stdout).not.toContain("\u001b");
  expect([BAIT[0], NEWS[0]].map((text) => baitmeter(["check", "--strict", text]).status)).toEqual([1, 0]);
});

test("--json prints what the library's explain gives", async () => {
  const model = await loadModel();
  const lines = baitmeter(["check", "--json", BAIT[1], ""]).stdout.trim().split("\n");
  expect(lines.map((line) => JSON.parse(line))).toEqual([await model.explain(BAIT[1]), await model.explain("")]);
});

test.each([
  ["missing", undefined, "does not exist"],
  ["cut", readFileSync("weights/linear.safetensors").subarray(0, 100_000), "is cut short"],
  ["foreign", "headline,label\n", "not in the safetensors format"],
])("a %s model file gets one sentence", (name, bytes, cause) => {
  if (bytes) writeFileSync(join(folder, name), bytes);
  const { status, stderr } = baitmeter(["check", "--model", join(folder, name), "Wow"]);
  expect([status, stderr.trim().split("\n")]).toEqual([2, [expect.stringContaining(cause)]]);
});

test("a mistake in the arguments exits with 2, which --strict never does", () => {
  for (const words of [["check"], ["check", "--threshold", "50", "Wow"], ["chekc"], ["train", "linear"]]) {
    expect(baitmeter(words).status).toBe(2);
  }
});

test("the docs' cards are what models prints", () => {
  const { stdout } = baitmeter(["models"]);
  expect(stdout).toMatch(/## linear@.*webis17\/test.*Potthast/s);
  expect(readFileSync("docs/model-cards.md", "utf8")).toContain(stdout);
});
