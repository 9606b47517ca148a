import Piscina from "piscina";
import { BaitmeterError } from "../error.ts";
import type { Judge } from "../judge/judge.ts";
import { openJudge } from "../judge/open-judge.ts";
import { doJob } from "./job.ts";
import type { Reply, Task, WorkerData } from "./pool.ts";

let opened: Promise<Judge> | undefined;
let last: Promise<unknown> = Promise.resolve();

async function perform(task: Task): Promise<unknown> {
  const { file, options } = Piscina.workerData as WorkerData;
  opened ??= openJudge(file, { ...options, threads: 1 });
  const judge = await opened;
  if (task.kind === "open") return judge.reads;
  if (task.kind === "job") return doJob(judge, task.job);
  return task.kind === "explain" ? judge.explainAll(task.posts) : judge.scoreAll(task.posts);
}

/** Does a pool's tasks one at a time, with one thread. */
export default function work(task: Task): Promise<Reply> {
  const reply = last
    .then(() => perform(task))
    .then(
      (value) => ({ value }),
      // An error loses its class on the way between threads.
      (error) => (error instanceof BaitmeterError ? { refusal: error.message } : Promise.reject(error)),
    );
  last = reply.catch(() => {});
  return reply;
}
