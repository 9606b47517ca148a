import type { Command } from "commander";

/** Each module's `command` is given the words that follow its name. */
export type Subcommands = Record<
  string,
  () => Promise<{ command(words: readonly string[]): Command | Promise<Command> }>
>;

function inherit(command: Command, parent: Command): Command {
  command.copyInheritedSettings(parent);
  for (const child of command.commands) inherit(child, command);
  return command;
}

/** Loads only the subcommand that `words` names; without one, all of them, for the help. */
export async function addSubcommands(parent: Command, all: Subcommands, words: readonly string[]): Promise<Command> {
  for (const name of Object.hasOwn(all, words[0]) ? [words[0]] : Object.keys(all)) {
    parent.addCommand(inherit(await (await all[name]()).command(words.slice(1)), parent));
  }
  return parent;
}
