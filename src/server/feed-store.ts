import { LRUCache } from "lru-cache";
import { FetchError, withoutPassword } from "../fetch/fetch-error.ts";
import { NETWORK_LIMITS } from "../fetch/network.ts";
import { takingTurns } from "../fetch/turns.ts";
import type { FeedPlan } from "../formats/clean-feed/plan.ts";
import type { Verdict } from "../verdict.ts";
import type { Context } from "./context.ts";
import { SERVICE_LIMITS } from "./limits.ts";
import { busy, Refusal, refuseWith } from "./refusal.ts";

/** A feed as its source last sent it. */
export interface StoredFeed {
  plan: FeedPlan;
  /** Where it was found, after redirects. */
  url: string;
  contentType?: string;
  digest: string;
  /** When this service first saw it as it is, in whole seconds since 1970. */
  changed: number;
  /** The headers that ask its source whether it has changed. */
  conditions: Record<string, string>;
  /** Its items' verdicts, by model. */
  verdicts: Map<string, Verdict[]>;
}

const ACCEPT = "application/atom+xml, application/rss+xml, application/feed+json, application/xml;q=0.9, */*;q=0.5";
const CONDITIONS = { etag: "if-none-match", "last-modified": "if-modified-since" };
/** An item's edits and verdicts, roughly. */
const ITEM_BYTES = 800;

const sizeOf = ({ plan, url }: StoredFeed) =>
  plan.items.reduce((sum, { headline }) => sum + ITEM_BYTES + 2 * headline.length, plan.bytes.length + 2 * url.length);

/** Reads feeds for the service. Every read asks the source, conditionally where it can; reads that overlap ask once. */
export function feedStore(
  { network, parser, metrics }: Context,
  {
    posts,
    cachedFeeds,
    cachedBytes,
    feedsAtOnce,
    feedsWaiting,
  }: Record<keyof typeof SERVICE_LIMITS, number> = SERVICE_LIMITS,
): (address: string) => Promise<StoredFeed> {
  const cache = new LRUCache<string, StoredFeed>({ max: cachedFeeds, maxSize: cachedBytes, sizeCalculation: sizeOf });
  const reading = new Map<string, Promise<StoredFeed>>();
  const inHostTurn = takingTurns(NETWORK_LIMITS.requestsAHost);
  const inTurn = takingTurns(feedsAtOnce);

  async function refresh(address: string, known?: StoredFeed): Promise<StoredFeed> {
    const { status, url, headers, bytes } = await network.get(address, { accept: ACCEPT, ...known?.conditions });
    if (status === 304 && known) return known;
    const conditions: Record<string, string> = {};
    for (const [given, asked] of Object.entries(CONDITIONS)) {
      const value = headers.get(given);
      if (value) conditions[asked] = value;
    }
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes as BufferSource)).toHex();
    const contentType = headers.get("content-type") ?? undefined;
    if (known?.digest === digest && known.url === url && known.contentType === contentType) {
      return Object.assign(known, { conditions });
    }
    const plan = await parser.feed({ name: withoutPassword(address), bytes, url, contentType, mostItems: posts });
    // Two changes within a second must still differ for a reader that compares dates.
    const changed = Math.max(Math.floor(Date.now() / 1000), (known?.changed ?? 0) + 1);
    return { plan, url, contentType, digest, changed, conditions, verdicts: new Map() };
  }

  async function read(address: string): Promise<StoredFeed> {
    const known = cache.get(address);
    try {
      const feed = await refresh(address, known);
      cache.set(address, feed);
      metrics.fetched(feed === known ? "unchanged" : "changed");
      return feed;
    } catch (error) {
      metrics.fetched("failed");
      if (!(error instanceof FetchError && error.fault === "private")) refuseWith(502, error);
      throw new Refusal(403, `${error.message.slice(0, -1)} unless the service is started with --allow-host for it.`);
    }
  }

  return async (address) => {
    if (!URL.canParse(address)) throw new Refusal(404, '"url" is not an address that could exist: check its host.');
    let feed = reading.get(address);
    if (feed) return feed;
    if (reading.size >= feedsAtOnce + feedsWaiting) throw busy("reading as many feeds as it can", 5);
    // The host's turn comes first, so that one slow host cannot take every other feed's.
    feed = inHostTurn(new URL(address).host, () => inTurn("", () => read(address)));
    reading.set(address, feed);
    return feed.finally(() => reading.delete(address));
  };
}
