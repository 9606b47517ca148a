import { isObject } from "../columns.ts";
import { oneLine, resolveAddress } from "../markup.ts";
import { type Row, textOf } from "../row.ts";
import { shownText } from "./shown-text.ts";

export function isJsonFeed(value: unknown): value is { items: unknown[] } {
  return isObject(value) && String(textOf(value.version)).includes("jsonfeed.org") && Array.isArray(value.items);
}

/** A row for each item of a JSON Feed, in order. */
export function jsonFeedRows({ items }: { items: unknown[] }, base?: string): Row[] {
  return items.map((item, at) => {
    if (!isObject(item)) return { id: `${at + 1}`, post: "", problem: `item ${at + 1}: it is not an object` };
    const field = (key: string) => textOf(item[key]) ?? "";
    const headline =
      shownText(field("title")) ||
      oneLine(field("summary") || field("content_text")) ||
      shownText(field("content_html"), true);
    const link = field("url") || field("external_url");
    return {
      id: field("id") || `${at + 1}`,
      post: headline,
      headline,
      url: link ? resolveAddress(link, base) : undefined,
    };
  });
}
