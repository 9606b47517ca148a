import { expect, it } from "vitest";
import { planFeed } from "../formats/clean-feed/plan-feed.ts";
import { feedStore } from "./feed-store.ts";
import { SERVICE_LIMITS } from "./limits.ts";

/** A store on a network that answers from memory, and records whether each request was conditional. */
function storeWith(limits) {
  const conditional = [];
  const bytes = Buffer.from(`<rss><channel><title>${"x".repeat(1000)}</title></channel></rss>`);
  async function get(url, headers) {
    conditional.push("if-none-match" in headers);
    return { url, bytes, status: conditional.at(-1) ? 304 : 200, headers: new Headers({ etag: '"1"' }) };
  }
  const context = { network: { get }, parser: { feed: planFeed }, metrics: { fetched() {} } };
  const read = feedStore(context, { ...SERVICE_LIMITS, ...limits });
  return { conditional, read: (name) => read(`http://feeds.test/${name}`) };
}

it.each([{ cachedFeeds: 2 }, { cachedBytes: 2500 }])("forgets the least recently read feed past %o", async (limits) => {
  const { read, conditional } = storeWith(limits);
  for (const name of "abacab") await read(name);
  expect(conditional).toEqual([false, false, true, false, true, false]);
});

it("asks a source once for reads that overlap", async () => {
  const { read, conditional } = storeWith({});
  const [first, second] = await Promise.all([read("a"), read("a")]);
  expect(second).toBe(first);
  expect(conditional).toHaveLength(1);
});

it("refuses more feeds than may wait", async () => {
  const { read } = storeWith({ feedsAtOnce: 1, feedsWaiting: 1 });
  const results = await Promise.allSettled([..."abc"].map(read));
  expect(results.map(({ reason }) => reason?.statusCode)).toEqual([undefined, undefined, 503]);
});
