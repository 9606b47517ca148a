import { earlierRows } from "../batch/earlier-rows.ts";
import type { Runner } from "../batch/job.ts";
import { type LocalRunner, localRunner } from "../batch/local-runner.ts";
import { planOutput } from "../batch/plan-output.ts";
import { type Readable, readableInput } from "../batch/readable-input.ts";
import { scoreChunks } from "../batch/score-chunks.ts";
import { addTally, emptyTally, type Tally } from "../batch/tally.ts";
import { BaitmeterError } from "../error.ts";
import type { Network } from "../fetch/network.ts";
import { peek } from "../formats/bytes.ts";
import type { FeedAddress } from "../formats/chunk.ts";
import { lazyNetwork } from "../formats/node/web-source.ts";
import type { InputOptions } from "../formats/options.ts";
import { emptyOutput } from "../formats/writers/output.ts";
import { rankingText } from "../formats/writers/ranking-writer.ts";
import type { Output } from "../formats/writers/writer.ts";
import type { Judge } from "../judge/judge.ts";
import { readModel } from "../models/read-model.ts";
import type { Progress } from "../training/trainer.ts";
import { checkDestination, writeTo } from "./destination.ts";
import type { ModelOptions } from "./model-options.ts";
import { terminalProgress } from "./progress.ts";
import { partialToResume, writeRest } from "./resume.ts";
import { summaryOf } from "./run-summary.ts";

export const WAIT_SECONDS = 300;

export interface ScoreOptions extends ModelOptions, InputOptions {
  output?: string;
  format: Output["format"];
  explain?: boolean;
  abstain?: boolean;
  threadsChosen?: boolean;
  fetch?: boolean;
  /** Seconds for each address. */
  timeout?: number;
  /** Redis's address, to have workers do the scoring, and the seconds to wait for them. */
  queue?: string;
  wait?: number;
  resume?: boolean;
  /** How many of each input's highest-scoring rows `finish` needs. */
  keep?: number;
  /** Called once the output is whole, while the model is still open. */
  finish?(tallies: Map<string, Tally>, judge: Judge): Promise<void>;
}

interface Session {
  options: ScoreOptions;
  runner: Runner;
  /** On this thread, whatever the runner is. */
  judge: Judge;
  /** The unfinished output to carry on from. */
  partial?: string;
  /** The share of the inputs that has been read, if that is known. */
  read: number;
  network: Network;
  progress: Progress;
  tallies: Map<string, Tally>;
}

async function readables(paths: readonly string[], session: Session): Promise<Readable[]> {
  const { options, judge, network } = session;
  const { paragraphs, captions, pictures } = judge.reads;
  const allColumns = options.format === "csv" || options.format === "tsv";
  const reading = { ...options, allColumns, articles: Boolean(paragraphs || captions) };
  const inputs: Readable[] = [];
  for (const [at, path] of paths.entries()) {
    const onRead = (share: number) => {
      session.read = (at + share) / paths.length;
    };
    inputs.push(await readableInput(path, reading, { pictures, fetch: options.fetch, network }, onRead));
  }
  return inputs;
}

async function* withoutLists({ source, read }: Readable) {
  for await (const chunk of read()) {
    if (chunk.feeds) throw new BaitmeterError(`${source} is a list of feeds, which are ranked: score it on its own.`);
    yield chunk;
  }
}

/** Writes the inputs' rows. It gives the summary, and whether any row was unreadable. */
async function scoreRows(inputs: Readable[], session: Session): Promise<[string, boolean]> {
  const { options, runner, judge, partial, progress, tallies } = session;
  const start = emptyOutput(options.format, { explain: options.explain, sources: inputs.length > 1 });
  const [output, planned] = await planOutput(inputs, start);
  const named = planned.map((input) => ({ source: input.source, chunks: withoutLists(input) }));
  // Rows on the terminal show the progress themselves, and a bar would break them up.
  const shown = options.output !== undefined || !process.stdout.isTTY;
  const onProgress = (share: number) =>
    shown && session.read > 0 && progress.step("scoring", Math.floor(100 * share * session.read), 100);
  const earlier = partial ? await earlierRows(partial, output, judge, options.threshold) : undefined;
  const pieces = scoreChunks(named, { runner, output, tallies, keep: options.keep, earlier, onProgress });
  await (earlier && options.output ? writeRest(options.output, earlier, pieces) : writeTo(options.output, pieces));
  if (options.resume) progress.note(`Kept ${earlier?.rows ?? "no"} rows from an earlier run.`);
  const total = [...tallies.values()].reduce((sum, tally) => addTally(sum, tally), emptyTally());
  return [summaryOf(total, tallies), total.declined.unreadable > 0];
}

async function scoreFeeds(feeds: readonly FeedAddress[], session: Session): Promise<[string, boolean]> {
  const { options, judge, network, tallies } = session;
  const { rankFeeds } = await import("../batch/rank-feeds.ts");
  const ranked = await rankFeeds(feeds, { judge, network, tallies, keep: options.keep });
  await writeTo(options.output, [rankingText(ranked, options.format)]);
  const dead = ranked.filter(({ reason }) => reason === "unreadable").length;
  return [
    `${ranked.length} ${ranked.length === 1 ? "feed" : "feeds"}${dead > 0 ? `: ${dead} unreadable` : ""}.`,
    dead > 0,
  ];
}

async function scoreInputs([first, ...others]: Readable[], session: Session): Promise<[string, boolean]> {
  // An input that is refused at its start is refused before any file is made.
  const [[chunk], chunks] = await peek(first.read(), () => true);
  if (chunk?.feeds && others.length === 0) return scoreFeeds(chunk.feeds, session);
  const read = (survey?: boolean) => (survey ? first.read(true) : chunks);
  return scoreRows([{ ...first, read }, ...others], session);
}

async function runnerFor(local: LocalRunner, options: ScoreOptions, { note }: Progress): Promise<Runner> {
  if (options.queue === undefined) return local;
  const { queueRunner } = await import("../batch/queue/queue-runner.ts");
  return queueRunner(options.queue, {
    ...options,
    model: local.judge.id,
    rows: local.rows,
    wait: options.wait ?? WAIT_SECONDS,
    onNote: note,
  });
}

/** Scores inputs into one output, says how it went, and sets the exit status. */
export async function runScore(paths: readonly string[], options: ScoreOptions): Promise<void> {
  await checkDestination(options.output, paths);
  const partial = options.resume ? await partialToResume(options.output, options.format, paths) : undefined;
  const progress = terminalProgress();
  const local = await localRunner(await readModel(options.model), options);
  const runner = await runnerFor(local, options, progress);
  const network = lazyNetwork({ seconds: options.timeout });
  const session: Session = {
    options,
    runner,
    judge: local.judge,
    partial,
    read: 0,
    network,
    progress,
    tallies: new Map(),
  };
  try {
    const [summary, unreadable] = await scoreInputs(await readables(paths, session), session);
    await options.finish?.(session.tallies, local.judge);
    progress.note(summary);
    if (unreadable) process.exitCode = 3;
  } finally {
    progress.step("scoring", 1, 1);
    await Promise.all([...new Set([local, runner]), network].map((open) => open.close()));
  }
}
