import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it, vi } from "vitest";
import { wordIds } from "../src/models/hybrid/word-table.ts";
import { decodeModel } from "../src/models/model-file.ts";
import { baitmeter, scratchFolder } from "./run-command.ts";
import { writeSmallBackbone } from "./support/made-up-weights.ts";
import { matchingTask } from "./support/matching-task.ts";

const folder = scratchFolder();
const at = (...parts: string[]) => join(folder, ...parts);
vi.stubEnv("BAITMETER_CACHE", at("cache"));

/** A corpus whose first three pictures are absent, outside its folder and broken. */
function writeCorpus(name: string, seed: number): string {
  mkdirSync(at(name, "media"), { recursive: true });
  const examples = matchingTask("picture", 40, seed);
  const lines = (records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
  const instances = examples.map(({ id, post }, row) => {
    const path = row === 1 ? "../outside.png" : `media/${id}.png`;
    if (row > 0) writeFileSync(at(name, path), row === 2 ? "Not found" : post.pictures[0]);
    return {
      id,
      postText: [post.text],
      postMedia: [path],
      targetTitle: post.text,
      targetDescription: post.description,
    };
  });
  const truth = examples.map(({ id, label }) => ({
    id,
    truthMean: label.mean,
    truthClass: label.clickbait ? "clickbait" : "no-clickbait",
  }));
  writeFileSync(at(name, "instances.jsonl"), lines(instances));
  writeFileSync(at(name, "truth.jsonl"), lines(truth));
  return at(name);
}

const corpus = writeCorpus("corpus", 1);
const SMALL = [
  "--epochs",
  "2",
  "--units",
  "4",
  "--tokens",
  "6",
  "--threads",
  "1",
  "--backbone",
  writeSmallBackbone(at("backbone")),
];
const train = (...flags: string[]) =>
  baitmeter(["train", "hybrid", corpus, "-o", at("model.safetensors"), ...SMALL, ...flags]);
const wordsOfModel = () => [
  ...wordIds(decodeModel(readFileSync(at("model.safetensors")), "model").tensors, "words").keys(),
];

describe("train hybrid", () => {
  it("counts and caches pictures, learns words from unlabelled text, and makes a model that scores", () => {
    writeFileSync(at("more.txt"), "a zebra crossed\nthe zebra stayed\n");
    const { status, stderr } = train("--unlabelled", at("more.txt"));
    expect(stderr).toContain("Pictures: 40 named, 37 found, 2 missing, 1 broken\n");
    expect(stderr).toContain("post 2: picture 1 cannot be decoded.");
    expect(status).toBe(0);
    expect(wordsOfModel()).toContain("zebra");
    expect(readdirSync(at("cache/pictures")).length).toBeGreaterThan(9);

    const rows = baitmeter(["score", corpus, "--model", at("model.safetensors"), "--threads", "1"])
      .stdout.trim()
      .split("\n");
    expect(rows.map((row) => typeof JSON.parse(row).score)).toEqual(new Array(40).fill("number"));
  });

  it("takes a gzipped file's first words and the posts' own, and no phrases", () => {
    const words = ["</s>", "The", "the", "New_York", "##", "rare", "FireA"];
    const entries = words.map((word, row) =>
      Buffer.concat([Buffer.from(`${word} `), Buffer.from(Float32Array.of(row, 1, -row).buffer)]),
    );
    writeFileSync(at("vectors.bin.gz"), gzipSync(Buffer.concat([Buffer.from("7 3\n"), ...entries])));
    expect(
      train("--word-vectors", at("vectors.bin.gz"), "--vocabulary", "2", "--without", "visual-siamese").status,
    ).toBe(0);
    expect(wordsOfModel()).toEqual(["the", "##", "firea"]);
  });

  it.each([
    [["--word-vectors", join(corpus, "truth.jsonl")], "truth.jsonl is in neither of word2vec's formats"],
    [["--word-vectors", at("absent.bin")], "absent.bin: there is no such file"],
    [["--backbone", corpus], "has no config.json"],
  ])("says what is wrong (%#)", (flags, message) => {
    const { status, stderr } = train(...flags);
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});

it("reproduce hybrid measures two rows of Table 1, quotes two, and leaves out each part in turn", () => {
  const { stdout } = baitmeter(["reproduce", "hybrid", corpus, "--test", writeCorpus("test", 2), ...SMALL]);
  expect(stdout).toMatch(/Proposed hybrid approach +\| 0\.65 +\| 83\.53% +\| [01]\.\d{3} +\| [\d.]+%/);
  expect(stdout).toMatch(/BiLSTM .*\| 0\.61 +\| 83\.28% +\| [01]\.\d{3} +\| [\d.]+%/);
  expect(stdout.match(/quoted only/g)).toHaveLength(2);
  expect(new Set(stdout.match(/(?<=^\| (?:Without [a-z-]+|The whole network) +)\|.*\d/gm)).size).toBe(6);
  expect(stdout).toContain(`Measured on 40 posts (${at("test")})`);
});
