import { type Command, Option } from "commander";
import { PARTS } from "../models/hybrid/settings.ts";
import { trainHybrid } from "../training/hybrid/train-hybrid.ts";
import { type HybridFlags, hybridChoices, withHybridOptions } from "./hybrid-options.ts";
import { runTraining, type TrainOptions, trainCommand } from "./train-command.ts";

export function command(): Command {
  return withHybridOptions(
    trainCommand("hybrid", "Kumar et al.'s network, which also reads pictures; trains in minutes"),
    "mean",
  )
    .addOption(new Option("--without <parts...>", "parts of the network to leave out").choices(PARTS))
    .action((data: string[], flags: TrainOptions & HybridFlags) =>
      runTraining(data, { ...flags, pictures: !flags.without?.includes("visual-siamese") }, (examples, options) =>
        trainHybrid(examples, hybridChoices(flags), options),
      ),
    );
}
