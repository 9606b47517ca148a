import { BaitmeterError } from "../error.ts";
import type { Chunk } from "./chunk.ts";
import { readDocument, type TextDocument } from "./document.ts";
import { NOT_DECODED } from "./encoding.ts";
import type { InputFormat, ReadOptions } from "./options.ts";
import type { Row } from "./row.ts";
import { markupFormat } from "./sniff.ts";
import type { Source } from "./source.ts";

async function pageRows({ name, url }: Source, { text, damaged }: TextDocument, options: ReadOptions): Promise<Row[]> {
  const { linkRows, pageRow } = await import("./pages/page.ts");
  try {
    const rows = options.links ? linkRows(text, url) : [await pageRow(text, url, options)];
    if (rows.length === 0)
      options.onNote?.(`${name} links to no headlines. If scripts build it, save it from a browser.`);
    return rows.map((row) => (damaged && row.headline?.includes("\ufffd") ? { ...row, problem: NOT_DECODED } : row));
  } catch (error) {
    if (!(error instanceof BaitmeterError)) throw error;
    // A page is one record, so one that is past a limit costs its own row and not the run.
    return [{ id: "1", post: "", url, problem: error.message.replace(/\.$/, "") }];
  }
}

/** Reads a page, a feed or a subscription list. */
export async function readMarkup(source: Source, guess: InputFormat, options: ReadOptions): Promise<Chunk> {
  const { name, url } = source;
  const document = await readDocument(source, options.encoding);
  const format = options.inputFormat ?? markupFormat(document.text) ?? guess;
  if (format === "page") return { rows: await pageRows(source, document, options) };
  if (format === "opml") {
    const feeds = (await import("./feeds/opml.ts")).parseOpml(name, document.text, url);
    return { rows: [], feeds: feeds.map(({ title, url }) => ({ title, url })) };
  }
  const { feedRows, parseFeed } = await import("./feeds/feed.ts");
  return { rows: feedRows(parseFeed(name, document.text, url), document) };
}
