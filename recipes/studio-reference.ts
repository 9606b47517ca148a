// Scores real news posts with the bundled `fast`, and writes web/reference.json: npm run reference -- DATA_FOLDER
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readExamples } from "../src/formats/examples.ts";
import { loadModel } from "../src/index.ts";
import { judgedText } from "../src/models/clean-post.ts";
import { countScores } from "../web/score-counts.ts";

const folder = process.argv[2];
if (!folder) throw new Error("Usage: npm run reference -- DATA_FOLDER");
const model = await loadModel("fast");
const examples = await readExamples([join(folder, "webis17/train")], {});
// Drafts come without an article, so these are judged bare too.
const counts = countScores(await model.scoreAll(examples.map(({ post }) => judgedText(post))));
writeFileSync("web/reference.json", `${JSON.stringify({ model: model.id, counts: counts.join(" ") }, null, 2)}\n`);
console.log(`web/reference.json now holds ${counts.reduce((sum, count) => sum + count)} scores of ${model.id}.`);
