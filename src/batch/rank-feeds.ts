import { BaitmeterError } from "../error.ts";
import { FetchError, withoutPassword } from "../fetch/fetch-error.ts";
import type { Network } from "../fetch/network.ts";
import { type FeedAddress, rowsOf } from "../formats/chunk.ts";
import { webSource } from "../formats/node/web-source.ts";
import { readSource } from "../formats/read-source.ts";
import type { Row } from "../formats/row.ts";
import type { RankedFeed } from "../formats/writers/ranking-writer.ts";
import type { Judge } from "../judge/judge.ts";
import { inOrder } from "./in-order.ts";
import { judgeRows } from "./job.ts";
import { emptyTally, type Tally, tallyOf } from "./tally.ts";

const FEEDS_AT_ONCE = 16;

async function itemsAt(url: string, network: Network): Promise<Row[] | string> {
  try {
    const parts: Row[][] = [];
    for await (const chunk of readSource(await webSource(network, url), { inputFormat: "feed" }))
      parts.push(rowsOf(chunk));
    return parts.length > 0 ? parts.flat() : "its answer is empty";
  } catch (error) {
    if (!(error instanceof BaitmeterError)) throw error;
    return error instanceof FetchError ? error.detail : error.message;
  }
}

function rowFor({ title, url }: FeedAddress, id: string, tally: Tally, detail: string | undefined): RankedFeed {
  const feed = { id, title, url: withoutPassword(url) };
  const { rows: items, scored: judged, clickbait: bait, total, declined } = tally;
  const fault = detail ?? (judged === 0 && declined.language === 0 ? tally.firstProblem : undefined);
  if (fault) return { ...feed, share: null, score: null, reason: "unreadable", detail: fault };
  if (judged === 0)
    return { ...feed, items, share: null, score: null, reason: declined.language > 0 ? "language" : "empty" };
  return {
    ...feed,
    items,
    judged,
    bait,
    share: Math.round((1e4 * bait) / judged) / 1e4,
    score: Math.round(total / judged) / 1e4,
  };
}

/** Fetches and scores each feed, and gives a row for each, the most baiting first. One that fails is a row too. */
export async function rankFeeds(
  feeds: readonly FeedAddress[],
  { judge, network, tallies, keep }: { judge: Judge; network: Network; tallies: Map<string, Tally>; keep?: number },
): Promise<RankedFeed[]> {
  const ranked: RankedFeed[] = [];
  for await (const items of inOrder(feeds, FEEDS_AT_ONCE, ({ url }) => itemsAt(url, network))) {
    const feed = feeds[ranked.length];
    const failed = typeof items === "string";
    const tally = failed ? emptyTally() : tallyOf(items, await judgeRows(judge, items), keep);
    const row = rowFor(feed, `${ranked.length + 1}`, tally, failed ? items : undefined);
    tallies.set(row.title && !tallies.has(row.title) ? row.title : row.url, tally);
    ranked.push(row);
  }
  return ranked.sort((a, b) => (b.share ?? -1) - (a.share ?? -1) || (b.score ?? -1) - (a.score ?? -1));
}
