import { Command } from "commander";
import { addSubcommands, type Subcommands } from "./subcommands.ts";

const PAPERS: Subcommands = {
  hybrid: () => import("./reproduce-hybrid.ts"),
  linear: () => import("./reproduce-linear.ts"),
};

export function command(words: readonly string[]): Promise<Command> {
  const parent = new Command("reproduce").description("measure a paper's tables, beside its published figures");
  return addSubcommands(parent, PAPERS, words);
}
