// Measures the bundled models, and writes weights/cards.json and docs/model-cards.md: npm run cards -- DATA_FOLDER
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { bare, evaluate, tryModel } from "../src/evaluation/evaluate.ts";
import type { CardFigures } from "../src/evaluation/model-card.ts";
import { readExamples } from "../src/formats/examples.ts";
import { DEFAULT_THRESHOLD, type Judge } from "../src/judge/judge.ts";
import { openJudge } from "../src/judge/open-judge.ts";
import { BUNDLED } from "../src/models/bundled.ts";
import { readModel } from "../src/models/read-model.ts";

const folder = process.argv[2];
if (!folder) throw new Error("Usage: npm run cards -- DATA_FOLDER");
const webis = await readExamples([join(folder, "webis17/test")], {});
const sets = {
  "webis17/test": webis,
  "the same, as bare headlines": webis.map(bare),
  "chakraborty/test.csv, labelled by publisher": await readExamples([join(folder, "chakraborty/test.csv")], {}),
};
const headlines = webis.map(bare).map(({ post }) => post.text ?? "");

async function rateOf(judge: Judge): Promise<number> {
  const started = performance.now();
  let count = 0;
  while (performance.now() - started < 2000) count += (await judge.scoreAll(headlines)).length;
  return Number(((1000 * count) / (performance.now() - started)).toPrecision(2));
}

const cards: Record<string, CardFigures> = {};
for (const name of BUNDLED) {
  const file = await readModel(name);
  const [raw, abstaining] = [await openJudge(file, { abstain: false }), await openJudge(file, { threads: 1 })];
  const trials = [];
  for (const [data, examples] of Object.entries(sets)) {
    trials.push({ data, evaluation: evaluate(await tryModel(file, raw, examples), DEFAULT_THRESHOLD) });
  }
  cards[file.id] = { trials, headlinesPerSecond: await rateOf(abstaining), machine: `an ${cpus()[0].model} processor` };
  await Promise.all([raw.close(), abstaining.close()]);
}
writeFileSync("weights/cards.json", `${JSON.stringify(cards)}\n`);
const printed = execFileSync(process.execPath, ["dist/cli.js", "models"], { encoding: "utf8" });
const about =
  "This page is what `baitmeter models` prints; `npm run cards` writes both. The weights are under the MIT licence, " +
  "with the credits below. `webis17/test` is [not the challenge's own test set](figures.md#the-data).";
writeFileSync("docs/model-cards.md", `# Model cards\n\n${about}\n\n${printed}`);
