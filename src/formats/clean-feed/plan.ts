import { BaitmeterError } from "../../error.ts";

export const FEED_MODES = ["label", "hide"] as const;

export type FeedMode = (typeof FEED_MODES)[number];

export const FEED_TYPES = {
  rss: "application/rss+xml",
  atom: "application/atom+xml",
  rdf: "application/rdf+xml",
  json: "application/feed+json",
} as const;

/** What a labelled item's title starts with, and its category. */
export const MARK = "[Clickbait] ";
export const CATEGORY = "clickbait";

/** A feed as it was saved or served. */
export interface FeedBytes {
  name: string;
  bytes: Uint8Array;
  url?: string;
  contentType?: string;
  /** Its encoding, where the user knows better than the feed. */
  encoding?: string;
  mostItems?: number;
}

export function checkItems({ name, mostItems = Number.POSITIVE_INFINITY }: FeedBytes, count: number): void {
  if (count > mostItems) throw new BaitmeterError(`${name} has over ${mostItems} items, which is the limit.`);
}

/** Replaces the bytes from `start` up to `end` with a text that is all ASCII. */
export type Edit = [start: number, end: number, text: string];

/** How a document writes an ASCII character: as one byte, or as UTF-16. */
export type Unit = "byte" | "le" | "be";

export interface PlannedItem extends Record<FeedMode, Edit[]> {
  headline: string;
  url?: string;
  /** Why it cannot be judged. */
  problem?: string;
}

/** A feed with every edit that could be wanted, as plain data: one parse serves any mode and threshold. */
export interface FeedPlan {
  kind: keyof typeof FEED_TYPES;
  title: string;
  bytes: Uint8Array;
  unit: Unit;
  items: PlannedItem[];
  /** Edits that are made whatever the verdicts. */
  always: Edit[];
  /** Where the feed gives its own address: how to put in another, and how to take it out. */
  selves: { address: [start: number, end: number]; drop: Edit }[];
}

/** A title as its publisher wrote it, so that a feed which is cleaned twice is judged the same both times. */
export const unmarked = (title: string): string => (title.startsWith(MARK) ? title.slice(MARK.length) : title);
