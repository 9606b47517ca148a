import { setImmediate } from "node:timers/promises";
import type { Judge, JudgeOptions } from "../judge/judge.ts";
import { openJudge } from "../judge/open-judge.ts";
import type { ModelFile } from "../models/model-file.ts";
import { isNeural } from "../models/open-scorer.ts";
import { doJob, type Job, type Outcome, type Runner } from "./job.ts";
import { openPool, type Pool } from "./pool.ts";

/** A worker takes about this long to start, so a run that is over sooner gains nothing from one. */
const WORKER_PAYS_MS = 60;
/** Rows in a job. An encoder batches texts of equal length, so it gains from more than its speed would suggest. */
const ROWS = { fast: 2048, linear: 2048, encoder: 512, hybrid: 128 };
/** Each thread costs about 60 MB. With this many, a run of any length with `fast` stays within 300 MB. */
const USUAL_FAST_THREADS = 2;

export interface LocalOptions extends JudgeOptions {
  threads: number;
  /** Whether the user asked for that many, which lifts the usual bound. */
  threadsChosen?: boolean;
}

export interface LocalRunner extends Runner {
  readonly judge: Judge;
}

/** Does jobs on this thread, and on `threads - 1` workers as well once the run proves long enough. */
export async function localRunner(file: ModelFile, options: LocalOptions): Promise<LocalRunner> {
  const judge = await openJudge(file, { ...options, threads: 1 });
  const neural = isNeural(file.kind);
  const ahead = neural ? 2 : 3;
  const bounded = file.kind === "fast" && !options.threadsChosen;
  const workers = (bounded ? Math.min(options.threads, USUAL_FAST_THREADS) : options.threads) - 1;
  const waiting: { job: Job; settle(outcome: Promise<Outcome>): void }[] = [];
  let starting: Promise<Pool> | undefined;
  let pool: Pool | undefined;
  let room = 0;
  let working: Promise<void> | undefined;
  let worked = 0;

  function lend(): void {
    for (; pool && room > 0 && waiting.length > 0; room--) {
      const [{ job, settle }] = waiting.splice(0, 1);
      settle(pool.run<Outcome>({ kind: "job", job }).finally(() => makeRoom(1)));
    }
  }

  function makeRoom(jobs: number): void {
    room += jobs;
    lend();
  }

  async function startWorkers(): Promise<Pool> {
    pool = await openPool(file, options, { least: workers, most: workers, ahead });
    // If workers cannot open the model, this thread, which has, does all of the work.
    pool.run({ kind: "open" }).then(
      () => makeRoom(workers * ahead),
      () => {},
    );
    return pool;
  }

  async function work(): Promise<void> {
    // Each pause lets in the workers' replies and more input.
    for (await setImmediate(); waiting.length > 0; await setImmediate()) {
      const long = worked > WORKER_PAYS_MS || (neural && waiting.length > 1);
      if (workers > 0 && long && !starting) {
        starting = startWorkers();
        // A worker is handed its model by this thread, which is about to be busy.
        await starting;
        continue;
      }
      const [{ job, settle }] = waiting.splice(0, 1);
      const started = performance.now();
      const outcome = doJob(judge, job);
      settle(outcome);
      await outcome.catch(() => {});
      worked += performance.now() - started;
    }
    working = undefined;
  }

  return {
    judge,
    rows: ROWS[file.kind],
    window: 4 + 4 * ahead * workers,
    run: (job) =>
      new Promise((settle) => {
        waiting.push({ job, settle });
        lend();
        working ??= work();
      }),
    async close() {
      waiting.length = 0;
      await working;
      const started = await starting;
      await (neural ? started?.close() : started?.destroy());
      await judge.close();
    },
  };
}
