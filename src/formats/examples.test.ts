import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { scratchFolder } from "../../test/run-command.ts";
import { zipOf } from "../../test/support/zip-of.ts";
import { readExamples } from "./examples.ts";
import { readPredictions } from "./predictions.ts";
import { readTexts } from "./texts.ts";

const folder = scratchFolder();

function save(name, content) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

const labelled = (...labels) =>
  save("labels.csv", `headline;label\n${labels.map((label) => `A story;${label}\n`).join("")}`);
const means = async (path, options) => (await readExamples([path], options)).map(({ label }) => label.mean);

const SECRET = save("secret.jpg", "secret");
const CORPUS = {
  "instances.jsonl": [
    { id: "1", postText: ["One"], targetTitle: "Its title", postMedia: ["media/1.jpg"] },
    { id: "2", postText: ["Two"], postMedia: ["../secret.jpg", SECRET, "media/link.jpg", "media/none.jpg"] },
  ]
    .map((record) => JSON.stringify(record))
    .join("\n"),
  "truth.jsonl":
    '{"id":"2","truthMean":0.4,"truthClass":"clickbait","truthJudgments":[0,0.8]}\n{"id":1,"truthMean":0,"truthClass":"no-clickbait"}',
  "media/1.jpg": "picture",
};

test("a corpus reads the same as a folder and as a zip, and its paths never leave it", async () => {
  for (const [name, content] of Object.entries(CORPUS)) save(`corpus/${name}`, content);
  symlinkSync(SECRET, join(folder, "corpus/media/link.jpg"));
  const files = Object.entries(CORPUS).flatMap(([name, content]) => [
    [`set/${name}`, content],
    [`__MACOSX/set/${name}`, ""],
  ]);
  const zip = save("corpus.zip", await zipOf({ ...Object.fromEntries(files), "secret.jpg": "secret" }));
  for (const path of [join(folder, "corpus"), zip]) {
    const [one, two] = await readExamples([path], { pictures: true });
    expect(one.post).toEqual({ text: "One", title: "Its title", pictures: [new TextEncoder().encode("picture")] });
    expect(two).toMatchObject({ id: "2", label: { mean: 0.4, clickbait: true, judgements: [0, 0.8] } });
    expect(two.post.pictures).toBeUndefined();
    expect(two.missingPictures).toHaveLength(4);
    expect(two.missingPictures[0]).toContain("outside");
    const texts = [];
    for await (const text of readTexts([path])) texts.push(text);
    expect(texts).toEqual(["One", "Its title", "Two"]);
  }
});

test("labels are read in the forms that people use", async () => {
  const path = labelled(
    1,
    0,
    "TRUE",
    "false",
    "Yes",
    "no",
    "clickbait",
    "no-clickbait",
    "Not Clickbait",
    "0.25",
    "0,75",
  );
  expect(await means(path)).toEqual([1, 0, 1, 0, 1, 0, 1, 0, 0, 0.25, 0.75]);
});

test("other classes need --positive, and the message says so", async () => {
  await expect(means(labelled("spam", "ham"))).rejects.toThrow(/"spam" on line 2.*"spam", "ham".*--positive NAME/);
  await expect(means(labelled(1, -1))).rejects.toThrow("--positive");
  expect(await means(labelled("Spam", "ham", "junk"), { positive: ["spam", "junk"] })).toEqual([1, 0, 1]);
  await expect(means(labelled("spam", "ham"), { positive: ["bait"] })).rejects.toThrow('one of "spam", "ham"');
  await expect(means(save("none.csv", "headline,verdict\nA,1\n"))).rejects.toThrow('"verdict" with --label-column');
});

test("a row with no label is reported, never guessed or dropped in silence", async () => {
  const skipped = [];
  expect(await means(labelled(1, "", "#N/A", 0), { onSkipped: (problem) => skipped.push(problem) })).toEqual([1, 0]);
  expect(skipped).toEqual([expect.stringContaining("line 3"), expect.stringContaining("line 4")]);
  await expect(means(labelled(1, ""))).rejects.toThrow("line 3: it has no label");
});

test("gzip is read, and refused when it is cut or unpacks past the limit", async () => {
  const packed = gzipSync("headline,clickbait\nA story,1\n");
  expect(await means(save("a.csv.gz", packed))).toEqual([1]);
  await expect(means(save("cut.csv.gz", packed.subarray(0, -6)))).rejects.toThrow("cut short");
  const bomb = Buffer.concat(new Array(2000).fill(gzipSync("a\n".repeat(1 << 20))));
  await expect(means(save("bomb.txt.gz", bomb))).rejects.toThrow("over 200 times its size");
});

test("predictions are read from the challenge's form and from the output of score", async () => {
  const results = save("run/results.jsonl", '{"id": 858368123753435137, "clickbaitScore": 0.42}\n');
  expect([...(await readPredictions(dirname(results)))]).toEqual([["858368123753435137", 0.42]]);
  const table = save("p.csv", "id,score,baitmeter_score,reason\n1,99,0.5,\n2,99,,empty\n");
  expect([...(await readPredictions(table))]).toEqual([["1", 0.5]]);
  await expect(readPredictions(save("twice.csv", "id,score\n1,0.1\n1,0.2\n"))).rejects.toThrow(
    "two scores for the id 1",
  );
});
