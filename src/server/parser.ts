import { type Pool, startPool } from "../batch/pool.ts";
import type { FeedBytes, FeedPlan } from "../formats/clean-feed/plan.ts";
import { SERVICE_LIMITS } from "./limits.ts";
import { readRequest, type ScoreRequest } from "./read-request.ts";

export type ParseTask = { kind: "request"; bytes: Uint8Array } | ({ kind: "feed" } & FeedBytes);

/** Parses what clients and feeds send, without letting anything large hold up the thread that answers. */
export interface Parser {
  request(bytes: Uint8Array): ScoreRequest | Promise<ScoreRequest>;
  feed(feed: FeedBytes): Promise<FeedPlan>;
  close(): Promise<void>;
}

export async function parseHere(task: ParseTask): Promise<ScoreRequest | FeedPlan> {
  return task.kind === "request"
    ? readRequest(task.bytes)
    : (await import("../formats/clean-feed/plan-feed.ts")).planFeed(task);
}

export async function openParser(): Promise<Parser> {
  // Two workers, so that one huge input does not hold up those that are merely large.
  const pool: Pool<ParseTask> = await startPool("parser-worker", undefined, { least: 0, most: 2, ahead: 1 });
  return {
    request: (bytes) =>
      bytes.length <= SERVICE_LIMITS.smallBytes ? readRequest(bytes) : pool.run({ kind: "request", bytes }),
    // Even a small feed may be a packed large one.
    feed: (feed) => pool.run({ kind: "feed", ...feed }),
    close: pool.destroy,
  };
}
