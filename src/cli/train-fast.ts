import type { Command } from "commander";
import { trainFromNothing } from "../training/fast/from-nothing.ts";
import { textOf } from "../training/finish-model.ts";
import { runTraining, type TrainOptions, trainCommand } from "./train-command.ts";

export function command(): Command {
  return trainCommand("fast", "a small model in plain JavaScript, for any language").action(
    (data: string[], flags: TrainOptions) =>
      runTraining(data, flags, async (examples, options) =>
        trainFromNothing(
          examples.map((example) => ({ text: textOf(example), label: example.label })),
          [],
          options,
        ),
      ),
  );
}
