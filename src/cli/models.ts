import { readFile, stat } from "node:fs/promises";
import { Command } from "commander";
import { type CardFigures, cardOf, type ModelCard } from "../evaluation/model-card.ts";
import { BUNDLED } from "../models/bundled.ts";
import { modelPath, readModel } from "../models/read-model.ts";
import { trainedPosts } from "../models/trained-posts.ts";
import { packageFile } from "../system/package-file.ts";
import { formatTables } from "../training/paper-table.ts";

const DIGITS = { mse: 4, nmse: 2, f1: 3, accuracy: 3, auc: 3 } as const;

function formatCard({
  id,
  summary,
  bytes,
  trainedOn,
  credits,
  limits,
  trials,
  headlinesPerSecond,
  machine,
}: ModelCard): string {
  const list = (title: string, lines: readonly string[]) =>
    lines.length > 0 ? `\n${title}:\n\n${lines.map((line) => `- ${line}\n`).join("")}` : "";
  const facts = [`${(bytes / 1e6).toFixed(1)} MB, trained on ${trainedOn} distinct labelled posts.`];
  if (headlinesPerSecond)
    facts.push(`${headlinesPerSecond} headlines a second through \`scoreAll\`, on one thread of ${machine}.`);
  const text =
    `${summary}\n\n${facts.join(" ")}\n${list("Data and credits", credits)}${list("Limits", limits)}`.trimEnd();
  if (!trials) return `## ${id}\n\n${text}\n`;
  const rows = trials.map(({ data, evaluation }) => [
    data,
    evaluation.posts,
    ...(Object.entries(DIGITS) as [keyof typeof DIGITS, number][]).map(
      ([key, digits]) =>
        `${evaluation[key].toFixed(digits)} (${evaluation.intervals[key].map((end) => end.toFixed(digits)).join("-")})`,
    ),
  ]);
  const columns = ["data (95% intervals)", "posts", "MSE", "normalised", "F1", "accuracy", "AUC"];
  return formatTables([{ title: id, columns, rows, note: text }]);
}

export function command(): Command {
  return new Command("models")
    .description("print the cards of the bundled models, or of the named ones")
    .argument("[name|file...]")
    .option("--json", "print each card as a line of JSON")
    .action(async (names: string[], { json }: { json?: boolean }) => {
      const figures: Record<string, CardFigures> = JSON.parse(
        await readFile(packageFile("weights/cards.json"), "utf8"),
      );
      const cards: ModelCard[] = [];
      for (const name of names.length > 0 ? names : BUNDLED) {
        const file = await readModel(name);
        cards.push(cardOf(file, (await stat(modelPath(name))).size, trainedPosts(file.tensors).size, figures[file.id]));
      }
      process.stdout.write(
        json ? cards.map((card) => `${JSON.stringify(card)}\n`).join("") : cards.map(formatCard).join("\n"),
      );
    });
}
