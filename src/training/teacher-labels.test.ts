import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { beforeEach, expect, it, vi } from "vitest";
import { scratchFolder } from "../../test/run-command.ts";
import { largestGap } from "../../test/support/largest-gap.ts";
import { deviationOf, meanOf, sharesOf } from "../models/encoder/levels.ts";
import { encodeModel } from "../models/model-file.ts";
import { LabelFile } from "./label-file.ts";
import { teacherLabels } from "./teacher-labels.ts";
import { SILENT } from "./trainer.ts";
import { inTuningSlice } from "./tuning-slice.ts";

const asked = vi.hoisted((): string[] => []);
vi.mock("./teacher.ts", () => ({
  openTeacher: async () => ({
    label: async (texts: string[]) => texts.map((text) => asked.push(text) && [0.2, 0, 0, 0.8]),
    close() {},
  }),
}));

const folder = scratchFolder();
let caches = 0;
beforeEach(() => {
  asked.length = 0;
  vi.stubEnv("BAITMETER_CACHE", join(folder, `cache-${caches++}`));
});

function write(name: string, content: string | Uint8Array): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const model = (seed: number) =>
  write(
    `model-${seed}`,
    Buffer.concat(encodeModel({ kind: "fast", name: "t", settings: { seed }, tensors: {}, credits: [] })),
  );
const examples = Array.from({ length: 40 }, (_, at) => ({
  id: `${at}`,
  post: { text: `post ${at}`, title: `title ${at}` },
  label: { mean: 0, clickbait: false },
}));
const others = Array.from({ length: 200 }, (_, at) => `Other ${at}`);
const lines = [
  ...others,
  "OTHER 1 https://example.com/a",
  "word ".repeat(31),
  ...examples.map(({ post }) => post.text),
];
const unlabelled = [write("unlabelled.csv", ["text", ...lines].join("\n"))];
const OPTIONS = { teacher: [model(1)], unlabelled, seed: 1, threads: 1, progress: SILENT };

it("labels each text once, as written, but no excluded, held-out or long one", async () => {
  const exclude = [write("test.csv", "text\nOTHER 7\nTitle 3\n")];
  const { lessons } = await teacherLabels(examples, { ...OPTIONS, exclude });
  const kept = examples.filter(({ post }) => !inTuningSlice(post.text)).flatMap(({ post }) => [post.text, post.title]);
  expect(kept.length).toBeLessThan(80);
  const expected = [...kept, ...others].filter((text) => text !== "Other 7" && text !== "title 3");
  expect(asked.toSorted()).toEqual(expected.toSorted());
  expect(lessons.get("other 1")).toEqual([0.2, 0, 0, 0.8]);
  expect(lessons.size).toBe(expected.length);
});

it("takes a fair sample under a limit, and later labels only what is new to that teacher", async () => {
  const { lessons } = await teacherLabels([], { ...OPTIONS, limit: 60 });
  expect([asked.length, lessons.size]).toEqual([60, 60]);
  expect(asked.filter((text) => others.indexOf(text) >= 100).length).toBeGreaterThan(15);
  await teacherLabels([], { ...OPTIONS, limit: 100 });
  expect([asked.length, new Set(asked).size]).toEqual([100, 100]);
  await teacherLabels([], { ...OPTIONS, teacher: [model(2)], limit: 10 });
  expect(asked).toHaveLength(110);
});

it("takes saved labels for a teacher, and says when they are for other texts or damaged", async () => {
  const [labels, path] = [new LabelFile("big@1"), join(folder, "labels")];
  const teacher = [path];
  labels.set("other 5", [0, 1, 0, 0]);
  await labels.write(path);
  expect(readFileSync(path, "latin1")).not.toContain("other");
  const lessons = new Map([["other 5", [0, 1, 0, 0]]]);
  expect(await teacherLabels([], { ...OPTIONS, teacher })).toEqual({ teacher: "big@1", lessons });
  await expect(teacherLabels(examples, { ...OPTIONS, teacher, unlabelled: [] })).rejects.toThrow("no label for any");
  truncateSync(path, readFileSync(path).length - 2);
  await expect(teacherLabels([], { ...OPTIONS, teacher })).rejects.toThrow("is cut short");
});

it("averages several teachers, where more than one has a label", async () => {
  const [labels, path] = [new LabelFile("big@1"), join(folder, "second")];
  labels.set("other 5", [0, 1, 0, 0]);
  await labels.write(path);
  const { lessons } = await teacherLabels([], { ...OPTIONS, teacher: [model(1), path] });
  expect(lessons.get("other 5")).toEqual([0.1, 0.5, 0, 0.4]);
  expect(lessons.get("other 6")).toEqual([0.2, 0, 0, 0.8]);
});

it("shares keep the judgements' mean, through packing too", async () => {
  const holds = (judgements: number[]) => {
    const mean = judgements.reduce((sum, value) => sum + value) / judgements.length;
    const [shares, labels] = [sharesOf({ mean, judgements }), new LabelFile("")];
    labels.set("text", shares);
    expect(meanOf(shares)).toBeCloseTo(mean, 9);
    expect(meanOf(sharesOf({ mean }))).toBeCloseTo(mean, 9);
    expect(Math.abs(meanOf(labels.get("text")) - mean)).toBeLessThan(0.002);
    expect(largestGap(labels.get("text"), shares)).toBeLessThan(0.004);
  };
  await fc.assert(fc.property(fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { minLength: 1 }), holds), {
    seed: 1,
  });
  expect(deviationOf(sharesOf({ mean: 0.5, judgements: [0, 1] }))).toBe(0.5);
});
