import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadModel } from "../src/index.ts";
import { seeded } from "../src/learn/random.ts";
import { baitmeter, scratchFolder } from "./run-command.ts";
import { BAIT, FOREIGN, NEWS } from "./support/headlines.ts";
import { madeUpCorpus } from "./support/made-up-corpus.ts";

const folder = scratchFolder();
const path = (name) => join(folder, name);
const env = { ...process.env, BAITMETER_CACHE: path("cache") };

function train(name, rows, ...flags) {
  writeFileSync(path(`${name}.jsonl`), rows.map((row) => JSON.stringify(row)).join("\n"));
  return baitmeter(["train", "fast", path(`${name}.jsonl`), "-o", path(name), ...flags]);
}

/** Headlines in a made-up language of many words, in which one ending marks bait. */
function madeUpLanguage(count, seed) {
  const random = seeded(seed);
  const pick = (letters) => letters[Math.floor(random() * letters.length)];
  const word = () => Array.from({ length: 2 }, () => pick("kçşğz") + pick("üöa")).join("");
  return Array.from({ length: count }, (_, at) => ({
    text: `${Array.from({ length: 6 }, word).join(" ")}${at % 2 ? "müş" : "dak"}`,
    clickbait: at % 2 === 1,
  }));
}

test("300 rows teach it a language from nothing, which it then takes for its own", async () => {
  expect(train("own", madeUpLanguage(300, 1)).stderr).toMatch(/On 300 held-out posts: accuracy (1\.000|0\.9)/);
  const model = await loadModel(path("own"));
  const fresh = madeUpLanguage(500, 2);
  const verdicts = await model.scoreAll(fresh);
  expect(verdicts.filter(({ clickbait }, at) => clickbait === fresh[at].clickbait).length).toBeGreaterThan(490);
  expect(await model.score(NEWS[0])).toEqual({ score: null, reason: "language" });
});

test("a few corrections of one class stick, spread to their like, and leave the rest alone", async () => {
  const rows = ["Mayor opens library", "Mayor opens new bridge in Leeds", "Mayor opens hospital wing"].map((text) => ({
    text,
    clickbait: true,
  }));
  expect(train("adapted", rows, "--from", "fast").status).toBe(0);
  const [before, after] = [await loadModel(), await loadModel(path("adapted"))];
  const calls = async (model) => (await model.scoreAll(rows)).map(({ clickbait }) => clickbait);
  expect(await calls(before)).not.toContain(true);
  expect(await calls(after)).toEqual([true, true, true]);
  const moved = async (text) => (await after.score(text)).score - (await before.score(text)).score;
  expect(await moved("Mayor opens school")).toBeGreaterThan(0.05);
  for (const text of [...BAIT, ...NEWS]) expect(Math.abs(await moved(text))).toBeLessThan(0.06);
  expect(await after.score(FOREIGN[0])).toEqual({ score: null, reason: "language" });
  expect(baitmeter(["models", path("adapted")]).stdout).toContain("Potthast");
});

test("--from refuses another kind of model, and rows in another language", () => {
  expect(train("no", [{ text: BAIT[0], label: 1 }], "--from", "linear").stderr).toContain("takes a fast one");
  expect(
    train(
      "no",
      FOREIGN.map((text) => ({ text, label: 1 })),
      "--from",
      "fast",
    ).stderr,
  ).toContain("leave out --from");
});

test.each([
  ["a bag", []],
  ["a convolution", ["--base", "src/training/fixtures/encoders/bert", "--epochs", "20"]],
])("%s learns from labels and a teacher", (name, flags) => {
  const [labelled, unlabelled, held] = [200, 200, 60].map((count, at) => madeUpCorpus(path(`corpus${at}`), count, at));
  const teacher = path("teacher");
  baitmeter(["train", "linear", labelled, "-o", teacher]);
  const words = ["train", "fast", labelled, "--teacher", teacher, "--unlabelled", unlabelled, "--threads", "1"];
  expect(baitmeter([...words, "-o", path(name), ...flags], { env }).stderr).toMatch(/model-labelled by teacher@/);
  expect(JSON.parse(baitmeter(["evaluate", held, "--model", path(name), "--json"]).stdout).accuracy).toBe(1);
  expect(readFileSync(path(name)).length).toBeLessThan(3e6);
});
