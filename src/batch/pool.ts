import { BaitmeterError } from "../error.ts";
import type { JudgeOptions } from "../judge/judge.ts";
import type { ModelFile } from "../models/model-file.ts";
import { isNeural } from "../models/open-scorer.ts";
import type { PostInput } from "../post.ts";
import { packageFile } from "../system/package-file.ts";
import type { Job } from "./job.ts";

export type Task =
  | { kind: "open" }
  | { kind: "job"; job: Job; options?: JudgeOptions }
  | { kind: "score" | "explain"; posts: readonly PostInput[] };

export interface Reply {
  value?: unknown;
  refusal?: string;
}

export interface WorkerData {
  file: ModelFile;
  options: JudgeOptions;
}

export interface Pool<Work = Task> {
  run<Value>(task: Work): Promise<Value>;
  /** Lets the tasks under way finish, then ends the workers. */
  close(): Promise<void>;
  /** Ends the workers at once. Native code that is stopped in mid-call can take the process with it. */
  destroy(): Promise<void>;
}

export interface PoolSize {
  least: number;
  most: number;
  /** Tasks handed to a worker ahead of time, so that it stays busy while the main thread is. */
  ahead: number;
}

/** Workers that each hold a copy of a model. An idle pool does not keep the process alive. */
export async function openPool(file: ModelFile, { threshold, abstain }: JudgeOptions, size: PoolSize): Promise<Pool> {
  // If the runtime has to fall back, this thread says so once, and not each worker.
  if (isNeural(file.kind)) await (await import("../neural/runtime.ts")).loadRuntime();
  return startPool("worker", { file, options: { threshold, abstain } } satisfies WorkerData, size);
}

/** Workers that run one of the build's entries, which answers each task with a `Reply`. */
export async function startPool<Work>(entry: string, workerData: unknown, size: PoolSize): Promise<Pool<Work>> {
  const { Piscina } = await import("piscina");
  const pool = new Piscina<Work, Reply>({
    filename: packageFile(`dist/${entry}.js`),
    workerData,
    minThreads: size.least,
    maxThreads: size.most,
    concurrentTasksPerWorker: size.ahead,
    idleTimeout: 60_000,
    recordTiming: false,
    stricterFIFO: true,
    // V8 would let each worker keep over 100 MB of short-lived garbage, which makes it no quicker.
    resourceLimits: { maxYoungGenerationSizeMb: 12 },
    // A worker refuses some of its parent's flags, such as --input-type.
    execArgv: [],
  });
  // A worker that dies fails its own tasks; with none to fail, the pool reports it here, and starts another.
  pool.on("error", () => {});
  const running = new Set<Promise<Reply>>();
  return {
    async run<Value>(task: Work) {
      const reply = pool.run(task);
      running.add(reply);
      const { value, refusal } = await reply.finally(() => running.delete(reply));
      if (refusal !== undefined) throw new BaitmeterError(refusal);
      return value as Value;
    },
    async close() {
      await Promise.allSettled(running);
      await pool.destroy();
    },
    destroy: () => pool.destroy(),
  };
}
