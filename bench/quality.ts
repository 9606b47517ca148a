import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { calibration } from "../src/evaluation/curves.ts";
import { readExamples } from "../src/formats/examples.ts";
import { loadModel } from "../src/index.ts";
import { seeded, shuffle } from "../src/learn/random.ts";
import { BUNDLED } from "../src/models/bundled.ts";
import { judgedText } from "../src/models/clean-post.ts";
import type { Example } from "../src/post.ts";
import type { Verdict } from "../src/verdict.ts";
import { type Benchmark, type BenchOptions, baitmeter, measured, shown, timed } from "./harness.ts";

const percent = <Item>(items: readonly Item[], holds: (item: Item, at: number) => boolean) =>
  `${shown((100 * items.filter(holds).length) / items.length)}%`;
const isForeign = ({ reason }: Verdict) => reason === "language";
const textsOf = (examples: readonly Example[]) => examples.map(({ post }) => judgedText(post));
const read = ({ data }: BenchOptions, name: string) => readExamples([join(data, name)], {});

/** What a bundled model does besides getting scores right. */
async function behaviour(name: string, options: BenchOptions): Promise<string[]> {
  const [english, turkish] = [await read(options, "webis17/test"), await read(options, "turkish/test.csv")];
  const recent = await readExamples(["test/fixtures/recent-topics.csv"], {});
  const model = await loadModel(name);
  const texts = textsOf(english);
  const verdicts = await model.scoreAll(texts);
  const judged = verdicts.flatMap(({ score }, at) => (score === null ? [] : [{ score, label: english[at].label }]));
  const bins = calibration(
    judged.map(({ score }) => score),
    judged.map(({ label }) => label),
  );
  const worst = bins.reduce((a, b) => (Math.abs(a.score - a.judgement) > Math.abs(b.score - b.judgement) ? a : b));
  const lowered = texts
    .filter((_, at) => verdicts[at].clickbait)
    .map(async (text) => {
      const { words, score } = await model.explain(text);
      const [top] = words.toSorted((a, b) => b.effect - a.effect);
      const without = await model.score(text.slice(0, top.start) + text.slice(top.end));
      return (without.score ?? 1) < (score ?? 0);
    });
  const row = [
    `\`${name}\``,
    percent(await Promise.all(lowered), Boolean),
    percent(await model.scoreAll(textsOf(turkish)), isForeign),
    percent(verdicts, isForeign),
    `${(worst.score - worst.judgement).toFixed(3)} (${worst.posts} posts)`,
    percent(await model.scoreAll(textsOf(recent)), ({ clickbait }, at) => clickbait === recent[at].label.clickbait),
  ];
  await model.close();
  return row;
}

/** Trains `fast` on a user's labels, and counts its errors on their test part. A declined row is an error. */
async function ownLabels(options: BenchOptions): Promise<string[][]> {
  const [model, sample] = ["own.safetensors", "sample.jsonl"].map((name) => join(options.scratch, name));
  async function errors(name: string, set: string): Promise<string> {
    const examples = await read(options, `${set}/test.csv`);
    const verdicts = await (await loadModel(name)).scoreAll(textsOf(examples));
    return percent(verdicts, ({ clickbait }, at) => clickbait !== examples[at].label.clickbait);
  }
  const mse = (name: string) => measured(options, name).mse.toFixed(4);
  function train(...words: string[]): string[] {
    const { seconds, megabytes } = timed(options, baitmeter("train", "fast", ...words, "-o", model));
    return [seconds, megabytes].map(shown);
  }
  const rows = [
    ["from nothing, on `turkish`", ...train(join(options.data, "turkish/train.csv")), await errors(model, "turkish")],
    ["as bundled, on `chakraborty`", "", "", await errors("fast", "chakraborty"), mse("fast")],
  ];
  const all = await read(options, "chakraborty/train.csv");
  for (const seed of [1, 2, 3]) {
    const chosen = shuffle([...all], seeded(seed)).slice(0, 300);
    writeFileSync(sample, chosen.map(({ post, label }) => JSON.stringify({ ...post, label: label.mean })).join("\n"));
    const cost = train(sample, "--from", "fast");
    rows.push([
      `\`--from fast\`, 300 rows of it, sample ${seed}`,
      ...cost,
      await errors(model, "chakraborty"),
      mse(model),
    ]);
  }
  return rows;
}

export const run: Benchmark = async (options) => {
  const rows = [];
  for (const name of BUNDLED) rows.push(await behaviour(name, options));
  return [
    {
      title: "behaviour",
      columns: ["model", "top word is a cause", "Turkish declined", "English declined", "worst tenth", "recent topics"],
      rows,
    },
    {
      title: "own labels",
      columns: ["`train fast`", "seconds", "peak MB", "errors on the test part", "MSE on `webis17/test`"],
      rows: await ownLabels(options),
    },
  ];
};
