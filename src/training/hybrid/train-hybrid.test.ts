import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { scratchFolder } from "../../../test/run-command.ts";
import { writeSmallBackbone } from "../../../test/support/made-up-weights.ts";
import { matchingTask } from "../../../test/support/matching-task.ts";
import { measure } from "../../evaluation/metrics.ts";
import { cleanPost } from "../../models/clean-post.ts";
import { openHybrid } from "../../models/hybrid/scorer.ts";
import { SILENT } from "../trainer.ts";
import { prepareHybrid } from "./inputs.ts";
import { type HybridChoices, trainHybrid, trainOnInputs } from "./train-hybrid.ts";

const folder = scratchFolder();
vi.stubEnv("BAITMETER_CACHE", join(folder, "cache"));

const backbone = writeSmallBackbone(join(folder, "backbone"));
const SMALL: HybridChoices = {
  target: "mean",
  tokens: 6,
  units: 4,
  vocabulary: 100,
  vectorWidth: 8,
  batch: 50,
  epochs: 6,
  backbone,
};
const OPTIONS = { seed: 1, threads: 1, progress: SILENT };

async function scoresOf(weights, examples, options = {}): Promise<number[]> {
  const scorer = await openHybrid(weights, { threads: 1, ...options });
  const { scores } = await scorer.predict(examples.map(({ post }) => cleanPost(post, scorer.reads)));
  await scorer.close();
  return Array.from(scores);
}

function noting() {
  const notes: string[] = [];
  return { notes, options: { ...OPTIONS, progress: { ...SILENT, note: (line: string) => notes.push(line) } } };
}

describe.each([
  ["text", "text-siamese"],
  ["picture", "visual-siamese"],
] as const)("whether the %s matches the description", (field, part) => {
  async function accuracy(choices: HybridChoices): Promise<number> {
    const test = matchingTask(field, 200, 2);
    const scores = await scoresOf(await trainHybrid(matchingTask(field, 500, 1), choices, OPTIONS), test);
    const labels = test.map(({ label }) => label);
    return measure(scores, labels).accuracy;
  }

  it(`is learnt by ${part}`, async () => {
    expect(await accuracy(SMALL)).toBeGreaterThan(0.95);
  });

  it("is not learnt without it", async () => {
    expect(await accuracy({ ...SMALL, without: [part] })).toBeLessThan(0.62);
  });
});

describe("a model with every part", async () => {
  const examples = matchingTask("picture", 60, 3).map((example, row) => ({
    ...example,
    post:
      row % 3 === 0
        ? { text: example.post.text.slice(row % 25) }
        : { ...example.post, title: example.post.description.slice(row % 50) },
  }));
  const weights = await trainHybrid(examples, { ...SMALL, epochs: 3 }, OPTIONS);
  const scores = await scoresOf(weights, examples);

  it("gives the same bits whatever the batch or the number of threads", async () => {
    const scorer = await openHybrid(weights, { threads: 2 });
    for (const [row, { post }] of examples.entries()) {
      expect((await scorer.predict([cleanPost(post, scorer.reads)])).scores[0]).toBe(scores[row]);
    }
    await scorer.close();
    expect((await scoresOf(weights, examples.toReversed(), { threads: 2 })).toReversed()).toEqual(scores);
    expect(new Set(scores).size).toBe(examples.length);
  });

  it("agrees between the native and web runtimes", async () => {
    const web = await scoresOf(weights, examples, { runtime: "web" });
    expect(Math.max(...web.map((score, row) => Math.abs(score - scores[row])))).toBeLessThan(0.001);
  });

  it("takes a broken picture for a missing one, and goes on to the next", async () => {
    const { post } = examples[1];
    const broken = post.pictures[0].subarray(0, 60);
    const variants = [[], [broken], [broken, ...post.pictures]].map((pictures) => ({ post: { ...post, pictures } }));
    const [none, onlyBroken, brokenFirst] = await scoresOf(weights, variants);
    expect([onlyBroken, brokenFirst]).toEqual([none, scores[1]]);
    expect(none).not.toBe(scores[1]);
  });

  it("reads the article's opening where there is no description", async () => {
    const { description, ...rest } = examples[1].post;
    const [opening, neither] = await scoresOf(weights, [
      { post: { ...rest, paragraphs: [description] } },
      { post: rest },
    ]);
    expect(opening).toBe(scores[1]);
    expect(neither).not.toBe(scores[1]);
  });

  it("refuses a backbone that has changed since training", async () => {
    const changed = writeSmallBackbone(join(folder, "changed"), [0, 0, 0]);
    await expect(scoresOf({ ...weights, backbone: changed }, examples)).rejects.toThrow("no longer has the weights");
  });
});

describe("training", async () => {
  const examples = matchingTask("text", 60, 4);
  const QUICK = { ...SMALL, epochs: 2 };
  const inputs = await prepareHybrid(examples, QUICK, OPTIONS);

  it("leaves out the parts that the data cannot teach", async () => {
    const { notes, options } = noting();
    const headlines = examples.map((example) => ({ ...example, post: { text: example.post.text } }));
    expect((await prepareHybrid(headlines, QUICK, options)).settings.parts).toEqual(["characters", "attention"]);
    expect(notes).toContain("No post has a title beside its text: leaving out title");
  });

  it("learns the class, and not the mean, when told to", async () => {
    const rows = inputs.rows.map((row) => ({ ...row, label: { mean: 0, clickbait: true } }));
    const scoreFor = async (target) => {
      const weights = await trainOnInputs({ ...inputs, rows }, { ...SMALL, target, batch: 16 }, OPTIONS);
      return (await scoresOf(weights, examples))[0];
    };
    expect(await scoreFor("class")).toBeGreaterThan(0.7);
    expect(await scoreFor("mean")).toBeLessThan(0.3);
  });

  it("searches only the settings that were not given, and keeps the best", async () => {
    const { notes, options } = noting();
    await trainOnInputs(inputs, { ...QUICK, search: true, dropout: 0.2 }, options);
    const trials = notes.map((line) => /^(.*): tuning error ([\d.]+) after/.exec(line)).filter(Boolean);
    expect([...new Set(trials.map(([, stage]) => stage))]).toEqual([
      "network",
      "network (dropout 0.2, rate 0.5, units 4)",
      "network (dropout 0.2, rate 2, units 4)",
    ]);
    expect(notes.at(-1)).toContain(`(tuning error ${trials.map(([, , error]) => error).sort()[0]})`);
  });

  it("does not repeat a finished network after being stopped, and ends with the same weights", async () => {
    const choices = { ...QUICK, refit: true };
    const stop = (stage: string) => {
      if (stage === "network on all posts") throw new Error("stopped");
    };
    await expect(trainOnInputs(inputs, choices, { ...OPTIONS, progress: { ...SILENT, step: stop } })).rejects.toThrow(
      "stopped",
    );
    const { notes, options } = noting();
    const resumed = await trainOnInputs(inputs, choices, options);
    expect(notes.join()).not.toContain("after round");
    expect(readdirSync(join(folder, "cache/checkpoints"))).toEqual([]);
    expect(resumed).toEqual(await trainOnInputs(inputs, choices, OPTIONS));
    expect(resumed).not.toEqual(await trainOnInputs(inputs, QUICK, OPTIONS));
  });
});
