import { type Command, Option } from "commander";
import { INPUT_FORMATS } from "../formats/options.ts";

const SKIPS_SHOWN = 10;

function note(line: string): void {
  process.stderr.write(`${line}\n`);
}

/** Reports records that are left out, and makes the run end with status 3. */
function skipReporter(): (problem: string) => void {
  let count = 0;
  return (problem) => {
    process.exitCode ||= 3;
    if (++count <= SKIPS_SHOWN) note(`Left out: ${problem}.`);
    if (count === SKIPS_SHOWN + 1) process.once("exit", () => note(`${count} records were left out in all.`));
  };
}

/** Adds the options that say how to read an input. The command's parsed options are then `InputOptions`. */
export function withInputOptions(command: Command): Command {
  return command
    .addOption(
      new Option("--input-format <format>", "the input's format, if it is not found rightly").choices(INPUT_FORMATS),
    )
    .option("--column <name>", "the column, or dotted path, that holds the headline")
    .option("--id-column <name>", "the column, or dotted path, that holds the id")
    .option("--sheet <name>", "a workbook's sheet, by name or by number from 1")
    .option("--encoding <name>", "the input's encoding, such as windows-1254")
    .setOptionValue("onNote", note)
    .setOptionValue("onSkipped", skipReporter());
}

/** Adds the options that say how to read labels. */
export function withLabelOptions(command: Command): Command {
  const collect = (name: string, names: string[] = []) => [...names, name];
  return command
    .option("--label-column <name>", "the column, or dotted path, that holds the label")
    .option("--positive <name>", "the class that means clickbait (repeat it for several)", collect);
}
