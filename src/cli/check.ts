import { Command } from "commander";
import { causesOf } from "../judge/causes.ts";
import { levelOf } from "../judge/level.ts";
import { openJudge } from "../judge/open-judge.ts";
import { readModel } from "../models/read-model.ts";
import type { Explanation } from "../verdict.ts";
import { type ModelOptions, withModelOptions } from "./model-options.ts";

const REASONS = {
  empty: "it has no words",
  language: "it is not in the model's language",
  unreadable: "it is unreadable",
};

function describe(headline: string, explanation: Explanation): string {
  // Control characters in a pasted headline must not drive the terminal.
  const shown = headline.replace(/\p{Cc}+/gu, " ");
  if (explanation.score === null) return `${shown}\n  not judged: ${REASONS[explanation.reason]}\n`;
  const { score, clickbait } = explanation;
  const causes = causesOf(explanation).map(
    ({ text, effect }) => `${text} ${effect > 0 ? "+" : ""}${effect.toFixed(2)}`,
  );
  const verdict = `${score.toFixed(2)} ${clickbait ? "clickbait" : "not clickbait"} (${levelOf(score)} baiting)`;
  return `${shown}\n  ${verdict}${causes.length > 0 ? `: ${causes.join(", ")}` : ": no single word causes it"}\n`;
}

export function command(): Command {
  return withModelOptions(new Command("check"))
    .description("judge headlines, and show the words that cause each verdict")
    .argument("<headline...>", "each in quotes")
    .option("--json", "print each explanation as a line of JSON")
    .option("--strict", "exit with 1 if any headline is clickbait")
    .action(async (headlines: string[], flags: ModelOptions & { json?: boolean; strict?: boolean }) => {
      const judge = await openJudge(await readModel(flags.model), flags);
      const explanations = await judge.explainAll(headlines);
      await judge.close();
      const lines = explanations.map((one, at) =>
        flags.json ? `${JSON.stringify(one)}\n` : describe(headlines[at], one),
      );
      process.stdout.write(lines.join(""));
      if (flags.strict && explanations.some(({ clickbait }) => clickbait)) process.exitCode = 1;
    });
}
