import { BaitmeterError, messageOf } from "../../error.ts";
import { isObject } from "../columns.ts";
import type { TextDocument } from "../document.ts";
import { NOT_DECODED } from "../encoding.ts";
import { isJsonFeed, jsonFeedRows } from "../feeds/json-feed.ts";
import { parseJson } from "../json.ts";
import { textOf } from "../row.ts";
import { CATEGORY, checkItems, type FeedBytes, type FeedPlan, MARK, type PlannedItem, unmarked } from "./plan.ts";

/** JSON in ASCII alone, in which a character's offset is its byte's. */
const ascii = (value: unknown) =>
  JSON.stringify(value).replace(/[\u0080-\uffff]/g, (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, "0")}`);

function labelled(item: unknown): unknown {
  if (!isObject(item)) return item;
  const { title, id, url } = item;
  const tags = Array.isArray(item.tags) ? item.tags : [];
  const marks = typeof title === "string" && title.trim() !== "" && Boolean(textOf(id) || url);
  return {
    ...item,
    ...(marks && { title: MARK + unmarked(title) }),
    tags: tags.includes(CATEGORY) ? tags : [...tags, CATEGORY],
  };
}

function parseFeed(name: string, text: string) {
  let feed: unknown;
  try {
    feed = parseJson(text);
  } catch (error) {
    throw new BaitmeterError(`${name} is ${messageOf(error)}.`);
  }
  if (isJsonFeed(feed)) return feed as typeof feed & Record<string, unknown>;
  throw new BaitmeterError(`${name} is JSON, but not a JSON Feed.`);
}

/** A JSON Feed is written out afresh, with each item after a comma: `editFeed` takes off the first that remains. */
export function planJsonFeed(source: FeedBytes, { text, damaged }: TextDocument): FeedPlan {
  const feed = parseFeed(source.name, text);
  checkItems(source, feed.items.length);
  const { items: given, hubs: _, feed_url, ...rest } = feed;
  const selves: FeedPlan["selves"] = [];
  let json = ascii(rest).slice(0, -1);
  if (feed_url !== undefined) {
    const start = json.length;
    json += ',"feed_url":""';
    selves.push({ address: [json.length - 1, json.length - 1], drop: [start, json.length, ""] });
  }
  json += ',"items":[';
  const items = jsonFeedRows(feed, source.url).map(({ headline = "", url, problem }, at): PlannedItem => {
    const start = json.length;
    json += `,\n${ascii(given[at])}`;
    return {
      headline: unmarked(headline),
      url,
      problem: problem ?? (damaged && headline.includes("\ufffd") ? NOT_DECODED : undefined),
      hide: [[start, json.length, ""]],
      label: [[start + 2, json.length, ascii(labelled(given[at]))]],
    };
  });
  const bytes = new TextEncoder().encode(`${json}\n]}\n`);
  return { kind: "json", title: textOf(rest.title) ?? "", bytes, unit: "byte", items, always: [], selves };
}
