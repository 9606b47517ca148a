import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { seeded } from "../../src/learn/random.ts";

const TEASERS = ["you will love these", "this is why everyone wants", "nobody expected these amazing"];
const REPORTS = ["council approves budget for", "officials report delays to", "court rules against"];
const TOPICS = "bridges schools trains gardens kitchens harbours museums farms clinics parks tunnels markets".split(
  " ",
);

/** Writes a corpus in the challenge's layout, in which teasing openings are bait. Returns its folder. */
export function madeUpCorpus(folder, count, seed) {
  const random = seeded(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const records = Array.from({ length: count }, (_, at) => {
    const bait = random() < 0.4;
    const text = `${pick(bait ? TEASERS : REPORTS)} ${pick(TOPICS)} near ${pick(TOPICS)} ${seed}-${at}`;
    const truthJudgments = Array.from({ length: 5 }, () => (Number(random() < 0.5) + (bait ? 2 : 0)) / 3);
    const id = `8${String(seed * 1e6 + at).padStart(17, "0")}`;
    const article = { targetTitle: text, targetDescription: pick(TOPICS), targetKeywords: pick(TOPICS) };
    const body = {
      targetParagraphs: [`${pick(TOPICS)} ${bait ? "gossip" : "minutes"}`],
      targetCaptions: [pick(TOPICS)],
    };
    const truthMean = truthJudgments.reduce((sum, value) => sum + value) / 5;
    return [
      { id, postText: [text], ...article, ...body },
      { id, truthJudgments, truthMean, truthClass: bait ? "clickbait" : "no-clickbait" },
    ];
  });
  mkdirSync(folder, { recursive: true });
  for (const [part, name] of ["instances.jsonl", "truth.jsonl"].entries()) {
    writeFileSync(join(folder, name), records.map((record) => `${JSON.stringify(record[part])}\n`).join(""));
  }
  return folder;
}
