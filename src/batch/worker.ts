import Piscina from "piscina";
import { createJudge, type Judge, type JudgeOptions } from "../judge/judge.ts";
import { openScorer } from "../models/open-scorer.ts";
import type { Scorer } from "../models/scorer.ts";
import { doJob } from "./job.ts";
import type { Task, WorkerData } from "./pool.ts";
import { poolEntry } from "./pool-entry.ts";

const { file, options: usual } = Piscina.workerData as WorkerData;
let scorer: Scorer | undefined;
let latest: { key: string; judge: Judge } | undefined;

async function judgeWith(options: JudgeOptions): Promise<Judge> {
  scorer ??= await openScorer(file, { threads: 1 });
  const key = JSON.stringify(options);
  if (latest?.key !== key) latest = { key, judge: createJudge(file, scorer, options) };
  return latest.judge;
}

async function perform(task: Task): Promise<unknown> {
  if (task.kind === "job") return doJob(await judgeWith(task.options ?? usual), task.job);
  const judge = await judgeWith(usual);
  if (task.kind === "open") return judge.reads;
  return task.kind === "explain" ? judge.explainAll(task.posts) : judge.scoreAll(task.posts);
}

export default poolEntry(perform);
