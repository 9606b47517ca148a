import { type Command, Option } from "commander";
import { countingNumber } from "./numbers.ts";

/** Adds the options for learning from a teacher. The command's parsed options are then `DistilOptions`. */
export function withDistilOptions(command: Command, { required = false } = {}): Command {
  const teacher = new Option(
    "--teacher <model>",
    "a model to learn from, or its labels as `train labels` saved them; repeat it to average several",
  ).argParser((name, names: string[] = []) => [...names, name]);
  return command
    .addOption(teacher.makeOptionMandatory(required))
    .option("--unlabelled <files...>", "more texts for the teacher to label")
    .option("--exclude <files...>", "texts that the teacher must not pass on, such as test data")
    .option("--limit <n>", "the most texts to have labelled", countingNumber);
}
