import { randomUUID } from "node:crypto";
import { serialize } from "node:v8";
import { Worker } from "bullmq";
import { messageOf } from "../../error.ts";
import { withoutPassword } from "../../fetch/fetch-error.ts";
import { BUNDLED } from "../../models/bundled.ts";
import type { ModelFile } from "../../models/model-file.ts";
import { readModel } from "../../models/read-model.ts";
import type { Outcome } from "../job.ts";
import { openPool, type Pool } from "../pool.ts";
import {
  type Answer,
  aliveKey,
  answersKey,
  connect,
  loginFault,
  QUEUE,
  RELEASE,
  type Request,
  SENDER_SECONDS,
  unpackJob,
} from "./protocol.ts";

/** A job whose worker has been silent for this long goes to another. Scoring is on other threads, so it never silences one. */
const LOCK_MS = 3000;

export interface WorkerOptions {
  /** Models to have ready. A bundled one that is not among them is loaded when a job asks for it. */
  models: readonly ModelFile[];
  threads: number;
  /** Stops it, once the jobs that it holds are done. */
  signal: AbortSignal;
  onNote(line: string): void;
}

/** Scores the queue's jobs until it is stopped. */
export async function workOn(url: string, { models, threads, signal, onNote }: WorkerOptions): Promise<void> {
  const name = `${threads}-${randomUUID()}`;
  const files = new Map(models.map((file) => [file.id, file]));
  const bundled = new Map<string, Promise<ModelFile>>();
  const pools = new Map<string, Promise<Pool>>();
  const redis = connect(url);
  let told = "";

  function tell(line: string): void {
    if (line !== told) onNote(line);
    told = line;
  }

  function poolFor(file: ModelFile): Promise<Pool> {
    if (!pools.has(file.id)) pools.set(file.id, openPool(file, {}, { least: 1, most: threads, ahead: 1 }));
    return pools.get(file.id) as Promise<Pool>;
  }

  /** The file that a request needs, or why this worker cannot do it. */
  async function fileFor({ release, model }: Request): Promise<ModelFile | string> {
    if (release !== RELEASE) return `it runs baitmeter ${RELEASE}, and the sender ${release}`;
    const wanted = model.slice(0, model.lastIndexOf("@"));
    if (!files.has(model) && BUNDLED.includes(wanted)) {
      if (!bundled.has(wanted)) bundled.set(wanted, readModel(wanted));
      const file = (await bundled.get(wanted)) as ModelFile;
      if (!files.has(file.id)) files.set(file.id, file);
    }
    return files.get(model) ?? `it has the weights ${[...files.keys()].join(" and ")}, not ${model}`;
  }

  async function answerTo(request: Request): Promise<Answer> {
    const from = { number: request.number, worker: name };
    try {
      const file = await fileFor(request);
      if (typeof file === "string") {
        tell(`Refused a job: ${file}.`);
        return { ...from, refusal: file };
      }
      const task = { kind: "job", job: unpackJob(request.job), options: request.options } as const;
      return { ...from, outcome: await (await poolFor(file)).run<Outcome>(task) };
    } catch (error) {
      tell(`A job failed: ${messageOf(error)}`);
      return { ...from, error: messageOf(error) };
    }
  }

  async function serve({ data: request }: { data: Request }): Promise<void> {
    const wanted = () => redis.exists(aliveKey(request.sender));
    if (!(await wanted())) return;
    const answer = serialize(await answerTo(request));
    const key = answersKey(request.sender);
    if (await wanted()) await redis.multi().rpush(key, answer).expire(key, SENDER_SECONDS).exec();
  }

  const where = withoutPassword(url);
  const stopped = new Promise<Error | undefined>((stop) => {
    redis.on("error", (error) =>
      loginFault(url, error)
        ? stop(loginFault(url, error))
        : tell(`Redis at ${where} does not answer: waiting for it.`),
    );
    signal.addEventListener("abort", () => stop(undefined));
  });
  await Promise.all(models.map(async (file) => (await poolFor(file)).run({ kind: "open" })));
  const ready = () =>
    tell(
      `Scoring for ${where} on ${threads} ${threads === 1 ? "thread" : "threads"}, with ${[...files.keys()].join(" and ")}.`,
    );
  if (redis.status === "ready") ready();
  redis.on("ready", ready);
  const worker = new Worker<Request>(QUEUE, serve, {
    connection: redis,
    name,
    // One more than it has threads, so that none of them waits for Redis.
    concurrency: threads + 1,
    lockDuration: LOCK_MS,
    stalledInterval: LOCK_MS / 3,
    runRetryDelay: 500,
  }).on("error", () => {});
  const fault = await stopped;
  // BullMQ's own ending waits for Redis, however long that is away.
  if (redis.status === "ready") await worker.close();
  redis.disconnect();
  for (const pool of pools.values()) await (await pool).close();
  if (fault) throw fault;
}
