import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { addSubcommands, type Subcommands } from "./subcommands.ts";

const COMMANDS: Subcommands = {
  score: () => import("./score.ts"),
  tira: () => import("./tira.ts"),
  check: () => import("./check.ts"),
  feed: () => import("./feed.ts"),
  serve: () => import("./serve.ts"),
  train: () => import("./train.ts"),
  evaluate: () => import("./evaluate.ts"),
  reproduce: () => import("./reproduce.ts"),
  models: () => import("./models.ts"),
  worker: () => import("./worker.ts"),
};

export async function run(words: readonly string[]): Promise<void> {
  const program = new Command("baitmeter").description(manifest.description).version(manifest.version);
  // Commander's own status for a mistake in the arguments is 1, which here means that --strict found clickbait.
  program.exitOverride(({ exitCode }) => process.exit(exitCode && 2));
  await (await addSubcommands(program, COMMANDS, words)).parseAsync(words, { from: "user" });
}
