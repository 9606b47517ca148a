import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { baitmeter, scratchFolder } from "./run-command.ts";
import { madeUpCorpus } from "./support/made-up-corpus.ts";

const folder = scratchFolder();
const path = (name) => join(folder, name);
const [train, held, external] = [300, 80, 100].map((count, at) => madeUpCorpus(path(`corpus${at}`), count, at));
const model = path("toy.safetensors");
const evaluated = (...words) => JSON.parse(baitmeter(["evaluate", ...words, "--json"]).stdout);

beforeAll(() => {
  expect(baitmeter(["train", "linear", train, "-o", model]).stderr).toMatch(/postText mean +\| 0\.1 .*Wrote toy@/s);
});

test("a trained model is right on new posts, with their articles and without", () => {
  for (const flags of [[], ["--bare"]]) {
    const measures = evaluated(held, "--model", model, ...flags);
    expect(measures).toMatchObject({ posts: 80, accuracy: 1, auc: 1, leftOut: 0 });
    expect(measures.mse).toBeLessThan(0.01);
  }
});

test("the same seed gives the same file", () => {
  baitmeter(["train", "linear", train, "-o", path("again"), "--name", "toy"]);
  expect(readFileSync(path("again")).equals(readFileSync(model))).toBe(true);
});

test("all views, the search and external data make a model that scores", () => {
  const flags = ["--views", "all", "--search", "--external", external];
  const { stderr } = baitmeter(["train", "linear", train, "-o", path("whole"), ...flags]);
  expect(stderr).toMatch(/targetParagraphs mean +\| (0\.1|0\.5|1) .*\| gossip/);
  expect(stderr).toMatch(/postText external .*AUC 1\.0000/);
  expect(evaluated(held, "--model", path("whole")).accuracy).toBe(1);
});

test("evaluate leaves out, and counts, the posts that the model was trained on", () => {
  expect(evaluated(train, held, "--model", model)).toMatchObject({ posts: 80, leftOut: 300 });
  expect(baitmeter(["evaluate", train, "--model", model])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("trained on all 300"),
  });
});

test("evaluate joins predictions by id, and needs one for each post", () => {
  baitmeter(["tira", "-i", held, "-o", folder, "--model", model]);
  const lines = readFileSync(path("results.jsonl"), "utf8").trim().split("\n").reverse();
  writeFileSync(path("reversed.jsonl"), lines.join("\n"));
  expect(evaluated(held, "--predictions", path("reversed.jsonl")).mse).toBe(evaluated(held, "--model", model).mse);
  writeFileSync(path("short.jsonl"), lines.slice(1).join("\n"));
  expect(baitmeter(["evaluate", held, "--predictions", path("short.jsonl")]).stderr).toContain(
    "no score for 1 of the 80",
  );
});

test("reproduce measures each table, beside the published figures", () => {
  const { stdout } = baitmeter(["reproduce", "linear", train, "--test", held, "--external", external]);
  expect(stdout.match(/## Table \d/g)).toHaveLength(5);
  expect(stdout).toMatch(/postText +\| 0\.00\d\d \| 0\.039/);
  expect(stdout).toMatch(/Mean \+ std \+ Facebook \| 0\.00\d\d \| 0\.0326/);
  expect(stdout).toMatch(/the paper's +\| 0\.00\d\d/);
});

test.each([
  ["too few rows", "text,label\nOne thing,1\nAnother thing,0\n", "needs at least 20"],
  ["one class", `text,label\n${"Council approves budget,0\n".repeat(30)}`, "add rows that are"],
])("training on %s is refused in one sentence", (_, csv, cause) => {
  writeFileSync(path("bad.csv"), csv);
  const { status, stderr } = baitmeter(["train", "linear", path("bad.csv"), "-o", path("never")]);
  expect([status, existsSync(path("never"))]).toEqual([2, false]);
  expect(stderr.trim().split("\n")).toEqual([expect.stringContaining(cause)]);
});
