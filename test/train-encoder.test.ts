import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it, vi } from "vitest";
import { seeded } from "../src/learn/random.ts";
import { baitmeter, scratchFolder } from "./run-command.ts";

const folder = scratchFolder();
vi.stubEnv("BAITMETER_CACHE", join(folder, "cache"));
const path = (name: string) => join(folder, name);
const BASE = join(import.meta.dirname, "../src/training/fixtures/encoders/bert");
const QUICK = ["--base", BASE, "--rate", "0.01", "--epochs", "6", "--dropout", "0", "--threads", "1"];

const FILLERS = "the quick brown fox jumps over a lazy dog next".split(" ");

/** Headlines of which the even ones are bait, and say so by one word. */
function headlines(count: number, seed: number): string[] {
  const random = seeded(seed);
  const fill = () => Array.from({ length: 3 }, () => FILLERS[Math.floor(random() * FILLERS.length)]).join(" ");
  return Array.from({ length: count }, (_, at) => `${fill()} ${at % 2 ? "senate budget" : "wow tricks"} ${fill()}`);
}

function writeRecords(name: string, records: object[]): string {
  writeFileSync(path(name), records.map((record) => JSON.stringify(record)).join("\n"));
  return path(name);
}

const judged = writeRecords(
  "judged.jsonl",
  headlines(300, 1).map((text, at) =>
    at % 2 ? { text, truthMean: 0, truthJudgments: [0, 0, 0] } : { text, truthMean: 2 / 3, truthJudgments: [0, 1, 1] },
  ),
);
const fresh = writeRecords(
  "fresh.jsonl",
  headlines(20, 2).map((text) => ({ text })),
);
const unlabelled = writeRecords(
  "unlabelled.jsonl",
  headlines(600, 3).map((text) => ({ text })),
);

function train(words: string[], output: string) {
  const { status, stderr } = baitmeter(["train", ...words, "-o", path(output)]);
  expect(status, stderr).toBe(0);
  return stderr;
}

/** The mean of a verdict's field over the fresh bait, and over the fresh plain headlines. */
function means(model: string, field = "score"): number[] {
  const { stdout } = baitmeter(["score", fresh, "--model", path(model), "--threads", "1"]);
  const values = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line)[field]);
  return [0, 1].map((side) => values.filter((_, at) => at % 2 === side).reduce((sum, value) => sum + value) / 10);
}

beforeAll(() => void train(["encoder", judged, ...QUICK], "teacher"));

it("learns both the score and the judges' disagreement", () => {
  expect(means("teacher")).toEqual([expect.closeTo(0.667, 1), expect.closeTo(0, 1)]);
  const [split, agreed] = means("teacher", "disagreement");
  expect(split).toBeCloseTo(0.471, 1);
  expect(agreed).toBeLessThan(0.2);
});

it("learns from bare classes with adapters, and then claims no disagreement", () => {
  const classes = writeRecords(
    "classes.jsonl",
    headlines(300, 1).map((text, at) => ({ text, label: 1 - (at % 2) })),
  );
  train(["encoder", classes, ...QUICK, "--adapters", "4", "--freeze", "1", "--floats"], "classes");
  expect(means("classes")).toEqual([expect.closeTo(1, 0.5), expect.closeTo(0, 0.5)]);
  expect(means("classes", "disagreement")).toEqual([Number.NaN, Number.NaN]);
});

it("a student learns from its teacher, and is the same from the saved labels alone", () => {
  // These labels say nothing of the words that matter, so only the teacher can teach them.
  const blank = headlines(24, 4).map((text, at) => ({
    text: text.replace(/senate budget|wow tricks/, "did"),
    label: at % 2,
  }));
  const data = [writeRecords("blank.jsonl", blank), "--unlabelled", unlabelled];
  const student = ["encoder", ...data, ...QUICK, "--name", "student"];
  train([...student, "--teacher", path("teacher")], "student");
  const [bait, plain] = means("student");
  expect(bait - plain).toBeGreaterThan(0.4);
  train(["labels", ...data, "--teacher", path("teacher")], "labels");
  train([...student, "--teacher", path("labels")], "rebuilt");
  expect(readFileSync(path("rebuilt")).equals(readFileSync(path("student")))).toBe(true);
});

it.each([
  [["--freeze", "3"], "has only 2 layers"],
  [["--unlabelled", unlabelled], "add --teacher"],
  [["--teacher", path("absent")], "does not exist"],
  [["--dropout", "1"], "--dropout"],
])("refuses %j in one line", (words, message) => {
  const { status, stderr } = baitmeter(["train", "encoder", judged, ...QUICK, ...words, "-o", path("refused")]);
  expect([status, existsSync(path("refused"))]).toEqual([2, false]);
  expect(stderr).toContain(message);
});
