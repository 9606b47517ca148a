import type { FeedMode } from "./plan.ts";

export interface FeedSettings {
  mode?: FeedMode;
  threshold?: number;
  model?: string;
}

/** A service's address with one closing slash, so that its routes can be resolved against it. */
export function serviceBase(service: string): string {
  const base = new URL(service);
  return new URL(base.pathname.replace(/(?:\/v1\/feed)?\/*$/, "/"), base).href;
}

/** The address at which a service gives a feed, cleaned. One that already goes through it gets the new settings. */
export function feedAddress(service: string, feed: string, { mode, threshold, model }: FeedSettings): string {
  const address = new URL("v1/feed", serviceBase(service));
  const given = new URL(feed);
  const through = given.origin === address.origin && given.pathname === address.pathname;
  const query = { url: (through && given.searchParams.get("url")) || feed, mode, threshold, model };
  for (const [name, value] of Object.entries(query))
    if (value !== undefined) address.searchParams.set(name, `${value}`);
  return address.href;
}
