import { createHash } from "node:crypto";
import { BaitmeterError } from "../error.ts";
import { bytesOf, type Tensors } from "../learn/safetensors.ts";
import { loadCheckpoint, removeCheckpoint, saveCheckpoint } from "./checkpoint.ts";
import { Learner, type LearnerOptions } from "./learner.ts";

export interface NetworkTraining<Batch> extends LearnerOptions {
  /** What progress calls this run. */
  stage: string;
  /** The data and settings, as JSON values or typed arrays. A run resumes only a checkpoint of the same identity. */
  identity: readonly unknown[];
  /** Each round's batches, such as lists of row numbers. A round is usually an epoch. */
  rounds: readonly (readonly Batch[])[];
  /** A batch's inputs. What is random in them must follow from `step`, so that a resumed run repeats it. */
  feed(batch: Batch, step: number): Tensors;
  /** For a network whose shapes cannot all be names: the key that `loss` is given for this batch. */
  bucket?(batch: Batch): string;
  /** The learning rate when this share of the steps is done. */
  rate(done: number): number;
  /** The error on held-out data, measured after each round. The weights with the least are kept; without it, the last. */
  error?(weights: Tensors): Promise<number>;
  /** Stops after this many rounds without a new least error. */
  patience?: number;
  /** Measures and keeps a running average of the weights: every so many steps, it keeps this share of its past. */
  averaging?: { every: number; keep: number };
  /** The longest time between checkpoints. */
  checkpointSeconds?: number;
  progress: { step(stage: string, done: number, total: number): void; note(line: string): void };
}

export interface Trained {
  weights: Tensors;
  /** The error after each round. */
  errors: number[];
}

/** Rises from zero to `peak` over the first `warmUp` share of a run, then falls in a line towards zero. */
export function warmThenFall(peak: number, warmUp = 1 / 16): (done: number) => number {
  return (done) => peak * Math.min(done / warmUp, (1 - done) / (1 - warmUp));
}

/** A short name for some JSON values and typed arrays. */
export function keyOf(parts: readonly unknown[]): string {
  const hash = createHash("sha256");
  for (const part of parts)
    hash.update(ArrayBuffer.isView(part) ? bytesOf(part as Uint8Array) : `${JSON.stringify(part)}`);
  return hash.digest("hex").slice(0, 24);
}

function copyOf(tensors: Tensors): Tensors {
  return Object.fromEntries(
    Object.entries(tensors).map(([name, { shape, data }]) => [name, { shape, data: data.slice() }]),
  );
}

function moveAverage(average: Tensors, latest: Tensors, keep: number): void {
  for (const [name, { shape, data }] of Object.entries(latest)) {
    average[name] ??= { shape, data: data.slice() };
    const [mean, values] = [average[name].data, data] as Float32Array[];
    for (let at = 0; at < mean.length; at++) mean[at] += (1 - keep) * (values[at] - mean[at]);
  }
}

/** Trains a network. The same seed gives the same weights, even if the run is killed and started again. */
export async function trainNetwork<Batch>(options: NetworkTraining<Batch>): Promise<Trained> {
  const {
    stage,
    rounds,
    weights,
    progress,
    averaging,
    patience = Number.POSITIVE_INFINITY,
    checkpointSeconds = 60,
  } = options;
  const total = rounds.reduce((steps, round) => steps + round.length, 0);
  const key = keyOf([stage, options.seed, total, ...options.identity]);
  const learner = new Learner(options);
  const run = (await loadCheckpoint(key)) ?? { step: 0, errors: [], learnt: {}, state: {}, average: {}, best: {} };
  Object.assign(weights, run.learnt);
  Object.assign(learner.state, run.state);
  if (run.step > 0) progress.note(`${stage}: resuming at step ${run.step} of ${total}`);
  const roundsSinceBest = () => run.errors.length - 1 - run.errors.indexOf(Math.min(...run.errors));

  let saved = performance.now();
  let step = 0;
  try {
    for (const [number, round] of rounds.entries()) {
      if (roundsSinceBest() >= patience) break;
      for (const [at, batch] of round.entries()) {
        if (++step <= run.step) continue;
        const rate = options.rate((step - 0.5) / total);
        const loss = await learner.step(options.feed(batch, step), step, rate, options.bucket?.(batch));
        if (!Number.isFinite(loss)) {
          await removeCheckpoint(key);
          throw new BaitmeterError(`Training diverged at step ${step}: lower the learning rate.`);
        }
        if (averaging && step % averaging.every === 0) {
          // Early on it is a plain mean, so that the untrained start fades at once.
          moveAverage(run.average, learner.learnt, Math.min(averaging.keep, 1 - averaging.every / step));
        }
        if (at === round.length - 1 && options.error) {
          const error = await options.error({ ...weights, ...run.average });
          run.errors.push(error);
          if (roundsSinceBest() === 0) run.best = copyOf({ ...learner.learnt, ...run.average });
          progress.note(`${stage}: tuning error ${error.toFixed(5)} after round ${number + 1} of ${rounds.length}`);
        }
        if (performance.now() - saved >= checkpointSeconds * 1000) {
          await saveCheckpoint(key, { ...run, step, learnt: learner.learnt, state: learner.state });
          saved = performance.now();
        }
        progress.step(stage, step, total);
      }
    }
  } finally {
    await learner.close();
  }
  if (step < total) progress.step(stage, total, total);
  await removeCheckpoint(key);
  return { weights: { ...weights, ...run.average, ...run.best }, errors: run.errors };
}
