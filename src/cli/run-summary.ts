import type { Tally } from "../batch/tally.ts";
import { printable } from "../formats/writers/table-writer.ts";

const count = (number: number, noun: string) => `${String(number).replace(/\B(?=(?:\d{3})+$)/g, ",")} ${noun}`;

/** What became of a run's rows, in a line or three. */
export function summaryOf(total: Tally, tallies: ReadonlyMap<string, Tally>): string {
  const { rows, scored, clickbait, declined, missingPictures, firstMissingPicture } = total;
  const parts = [
    scored > 0 && `${count(clickbait, "clickbait")} (${Math.round((100 * clickbait) / scored)}% of those judged)`,
    declined.empty > 0 && count(declined.empty, "empty"),
    declined.language > 0 && count(declined.language, "not in the model's language"),
    declined.unreadable > 0 && count(declined.unreadable, "unreadable"),
  ].filter(Boolean);
  const lines = [`${count(rows, rows === 1 ? "row" : "rows")}${parts.length > 0 ? `: ${parts.join(", ")}` : ""}.`];
  const broken = [...tallies].find(([, tally]) => tally.firstProblem);
  if (broken) lines.push(`First unreadable: ${broken[0]}, ${broken[1].firstProblem}`);
  if (missingPictures > 0)
    lines.push(`Judged without ${count(missingPictures, "of their pictures")}. First: ${firstMissingPicture}`);
  return lines.map((line) => printable(line, 500)).join("\n");
}
