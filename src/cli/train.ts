import { Command } from "commander";
import { addSubcommands, type Subcommands } from "./subcommands.ts";

const KINDS: Subcommands = {
  encoder: () => import("./train-encoder.ts"),
  hybrid: () => import("./train-hybrid.ts"),
  labels: () => import("./train-labels.ts"),
  fast: () => import("./train-fast.ts"),
  linear: () => import("./train-linear.ts"),
};

export function command(words: readonly string[]): Promise<Command> {
  return addSubcommands(new Command("train").description("make a model from labelled data"), KINDS, words);
}
