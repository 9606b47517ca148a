import { type Command, Option } from "commander";
import { VIEW_SETS } from "../training/linear/paper.ts";
import { trainLinear } from "../training/linear/train-linear.ts";
import { type LinearFlags, readExternal, withLinearOptions } from "./linear-options.ts";
import { runTraining, type TrainOptions, trainCommand } from "./train-command.ts";

export function command(): Command {
  const views = new Option("--views <set>", "the four views that the paper submitted, or all seven");
  return withLinearOptions(trainCommand("linear", "Grigorev's ensemble of linear models; trains in seconds"))
    .addOption(views.choices(Object.keys(VIEW_SETS)).default("submitted"))
    .action((data: string[], flags: TrainOptions & LinearFlags & { views: keyof typeof VIEW_SETS }) =>
      runTraining(data, flags, async (examples, options) => {
        const external = (await readExternal(flags))?.examples;
        return trainLinear(examples, { ...options, views: VIEW_SETS[flags.views], search: flags.search, external });
      }),
    );
}
