import type { Judge } from "../judge/judge.ts";
import { TEXT_WORDS } from "../models/clean-post.ts";
import type { Post, PostInput } from "../post.ts";
import type { Verdict } from "../verdict.ts";

/**
 * A post as it travels between threads: a headline, a sound post's JSON, or why it is unreadable. Flat strings are
 * copied in no time, however many paragraphs they hold.
 */
export type Entry = string | { json: string } | { detail: string };

/** Posts to judge, and how. */
export interface Order {
  entries: readonly Entry[];
  threshold: number;
  explain: boolean;
}

const HEADLINE_CHARACTERS = 80;
const WORD_CHARACTERS = 6;

/** Roughly the work of judging an entry, where a headline is 1. Explaining scores a post once for each word. */
export function costOf(entry: Entry, explain: boolean): number {
  const size = typeof entry === "string" ? entry.length : "json" in entry ? entry.json.length : 0;
  const read = Math.min(size, TEXT_WORDS * WORD_CHARACTERS);
  // Models read only the start of a long text; the rest is merely scanned.
  const once = Math.max(1, read / HEADLINE_CHARACTERS) + (size - read) / 1000;
  return explain ? once * (1 + read / WORD_CHARACTERS) : once;
}

export function totalCost({ entries, explain }: Order): number {
  let total = 0;
  for (const entry of entries) total += costOf(entry, explain);
  return total;
}

function postOf(entry: Entry): PostInput {
  if (typeof entry === "string") return entry;
  if (!("json" in entry)) return "";
  const post: Omit<Post, "pictures"> & { pictures?: string[] | null } = JSON.parse(entry.json);
  return { ...post, pictures: post.pictures?.map((base64) => Buffer.from(base64, "base64")) };
}

/** Judges orders that agree on `explain` as one batch. Each gets its verdicts as a JSON list without the brackets. */
export async function fillOrders(judge: Judge, orders: readonly Order[]): Promise<string[]> {
  const posts: PostInput[] = [];
  for (const { entries } of orders) for (const entry of entries) posts.push(postOf(entry));
  const verdicts: Verdict[] = await (orders[0].explain ? judge.explainAll(posts) : judge.scoreAll(posts));
  let next = 0;
  return orders.map(({ entries, threshold, explain }) => {
    const own = entries.map((entry) => {
      const verdict = verdicts[next++];
      if (verdict.score !== null) verdict.clickbait = verdict.score >= threshold;
      if (typeof entry === "string" || "json" in entry) return verdict;
      return { score: null, reason: "unreadable", detail: entry.detail, words: explain ? [] : undefined };
    });
    return JSON.stringify(own).slice(1, -1);
  });
}
