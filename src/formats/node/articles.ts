import { BaitmeterError } from "../../error.ts";
import type { Network } from "../../fetch/network.ts";
import type { Post } from "../../post.ts";
import { readDocument } from "../document.ts";
import type { ReadOptions } from "../options.ts";
import { type Row, textOf, valueFor } from "../row.ts";
import { claimedFormat, markupFormat } from "../sniff.ts";
import { webSource } from "./web-source.ts";

async function articleAt(url: string, network: Network, options: ReadOptions): Promise<Row> {
  const source = await webSource(network, url);
  const { text } = await readDocument(source);
  if ((markupFormat(text) ?? claimedFormat(source)) !== "page") throw new BaitmeterError(`${url} is not a page.`);
  const article = await (await import("../pages/page.ts")).pageRow(text, source.url, options);
  if (article.problem) throw new BaitmeterError(`${url}: ${article.problem}.`);
  return article;
}

/** Puts the article that a row links to in its post. If that cannot be had, the headline is judged alone. */
export async function addArticle(row: Row, network: Network, options: ReadOptions): Promise<void> {
  const url = row.url ?? textOf(valueFor(row, "url"));
  if (!url || row.problem || row.isPage) return;
  try {
    const { post, pictures } = await articleAt(url, network, options);
    const { text: title, ...article } = post as Post;
    row.post = { title, ...article, ...(typeof row.post === "string" ? { text: row.post } : row.post) };
    row.pictures ??= pictures;
  } catch (error) {
    if (!(error instanceof BaitmeterError)) throw error;
    options.onNote?.(`Row ${row.id} is judged without its article. ${error.message}`);
  }
}
