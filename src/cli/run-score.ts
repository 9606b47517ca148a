import { localRunner } from "../batch/local-runner.ts";
import { planOutput, type Readable } from "../batch/plan-output.ts";
import { scoreChunks } from "../batch/score-chunks.ts";
import { addTally, emptyTally, type Tally } from "../batch/tally.ts";
import { checkInput, openInput } from "../formats/node/open-input.ts";
import { readInput } from "../formats/node/read-input.ts";
import type { InputOptions } from "../formats/options.ts";
import { emptyOutput } from "../formats/writers/output.ts";
import type { Output } from "../formats/writers/writer.ts";
import type { Judge } from "../judge/judge.ts";
import { readModel } from "../models/read-model.ts";
import { checkDestination, writeTo } from "./destination.ts";
import type { ModelOptions } from "./model-options.ts";
import { terminalProgress } from "./progress.ts";
import { summaryOf } from "./run-summary.ts";

export interface ScoreOptions extends ModelOptions, InputOptions {
  output?: string;
  format: Output["format"];
  explain?: boolean;
  abstain?: boolean;
  /** How many of each input's highest-scoring rows `finish` needs. */
  keep?: number;
  /** Called once the output is whole, while the model is still open. */
  finish?(tallies: Map<string, Tally>, judge: Judge): Promise<void>;
}

async function readableOf(path: string, options: ScoreOptions, pictures: number, share: (done: number) => void) {
  const readable: Readable = {
    source: path === "-" ? "standard input" : path,
    repeatable: await checkInput(path),
    async *read(survey) {
      const input = await openInput(path);
      for await (const chunk of readInput(
        input,
        survey ? { ...options, onNote: undefined } : options,
        survey ? 0 : pictures,
      )) {
        if (!survey && input.source.done) share(input.source.done());
        yield chunk;
      }
    },
  };
  return readable;
}

/** Scores inputs into one output, says how it went, and sets the exit status. */
export async function runScore(paths: readonly string[], options: ScoreOptions): Promise<void> {
  await checkDestination(options.output, paths);
  const runner = await localRunner(await readModel(options.model), options);
  const progress = terminalProgress();
  const tallies = new Map<string, Tally>();
  try {
    // Rows on the terminal show the progress themselves, and a bar would break them up.
    const shown = options.output !== undefined || !process.stdout.isTTY;
    const inputs: Readable[] = [];
    for (const [at, path] of paths.entries()) {
      const share = (done: number) =>
        shown && progress.step("scoring", Math.floor(100 * (at + done)), 100 * paths.length);
      inputs.push(await readableOf(path, options, runner.judge.reads.pictures ?? 0, share));
    }
    const start = emptyOutput(options.format, { explain: options.explain, sources: paths.length > 1 });
    const [output, planned] = await planOutput(inputs, start);
    const named = planned.map(({ source, read }) => ({ source, chunks: read() }));
    await writeTo(options.output, scoreChunks(named, { runner, output, tallies, keep: options.keep }));
    await options.finish?.(tallies, runner.judge);
  } finally {
    progress.step("scoring", 1, 1);
    await runner.close();
  }
  const total = [...tallies.values()].reduce((sum, tally) => addTally(sum, tally), emptyTally());
  progress.note(summaryOf(total, tallies));
  if (total.declined.unreadable > 0) process.exitCode = 3;
}
