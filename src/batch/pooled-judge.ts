import { availableParallelism } from "node:os";
import { checkOptions, type Judge, type JudgeOptions } from "../judge/judge.ts";
import { faultOf } from "../judge/post-fault.ts";
import type { Reading } from "../models/clean-post.ts";
import type { ModelFile } from "../models/model-file.ts";
import type { PostInput } from "../post.ts";
import type { Explanation, Verdict } from "../verdict.ts";
import { gathering } from "./gather.ts";
import { inOrder } from "./in-order.ts";
import { openPool } from "./pool.ts";

/** Posts in one task. A short call waits for at most one such task of a long call. */
const TASK_POSTS = { score: 128, explain: 12 };
type Kind = keyof typeof TASK_POSTS;

/** A post with only its own fields: a caller's object may also hold things that cannot be sent to a worker. */
function plainPost(post: PostInput): PostInput {
  if (typeof post === "string") return post;
  const { text, title, description, keywords, paragraphs, captions, pictures } = post;
  const list = <List>(value: List) => (Array.isArray(value) ? ([...value] as List) : value);
  return {
    text,
    title,
    description,
    keywords: list(keywords),
    paragraphs: list(paragraphs),
    captions: list(captions),
    pictures: list(pictures),
  };
}

/** A judge whose model runs on worker threads, so that it never blocks its caller. Workers start as they are needed. */
export async function pooledJudge(file: ModelFile, options: JudgeOptions = {}): Promise<Judge> {
  checkOptions(options);
  const threads = options.threads ?? availableParallelism();
  const pool = await openPool(file, options, { least: 1, most: threads, ahead: 1 });
  const reads = await pool.run<Reading>({ kind: "open" }).catch(async (error) => {
    await pool.destroy();
    throw error;
  });
  const calls = new Set<Promise<unknown>>();

  async function onWorkers<Out>(kind: Kind, posts: readonly PostInput[]): Promise<Out[]> {
    const size = Math.min(TASK_POSTS[kind], Math.max(TASK_POSTS[kind] / 4, Math.ceil(posts.length / threads)));
    const parts = Array.from({ length: Math.ceil(posts.length / size) }, (_, at) =>
      posts.slice(at * size, (at + 1) * size),
    );
    const results: Out[] = [];
    for await (const part of inOrder(parts, threads + 1, (part) => pool.run<Out[]>({ kind, posts: part })))
      results.push(...part);
    return results;
  }

  function judging<Out>(kind: Kind): (posts: readonly PostInput[]) => Promise<Out[]> {
    const gathered = gathering((posts: PostInput[]) => onWorkers<Out>(kind, posts));
    async function judgeAll(posts: readonly PostInput[]): Promise<Out[]> {
      const faults = posts.map(faultOf);
      const sound = posts.filter((_, at) => !faults[at]).map(plainPost);
      const results = sound.length === 1 ? [await gathered(sound[0])] : await onWorkers<Out>(kind, sound);
      let next = 0;
      const declined = { score: null, reason: "unreadable" };
      return faults.map((detail) =>
        detail ? ({ ...declined, detail, ...(kind === "explain" && { words: [] }) } as Out) : results[next++],
      );
    }
    return (posts) => {
      const call = judgeAll(posts);
      calls.add(call);
      return call.finally(() => calls.delete(call));
    };
  }

  return {
    id: file.id,
    reads,
    scoreAll: judging<Verdict>("score"),
    explainAll: judging<Explanation>("explain"),
    async close() {
      await Promise.allSettled(calls);
      await pool.close();
    },
  };
}
