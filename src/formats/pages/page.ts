import { Parser } from "htmlparser2";
import { parseHTML } from "linkedom/worker";
import { BaitmeterError } from "../../error.ts";
import type { Post } from "../../post.ts";
import { LIMITS } from "../limits.ts";
import { elementCounter, resolveAddress } from "../markup.ts";
import type { ReadOptions } from "../options.ts";
import type { Row } from "../row.ts";
import { shownIn } from "./dom.ts";
import { factsOf } from "./facts.ts";
import { findHeadlines } from "./find-headlines.ts";
import { pageHeadline, siteNameTest } from "./title.ts";
import { wallOf } from "./walls.ts";

/** Defuddle's time grows faster than a page's size and depth. Past these, the article is simply the page's paragraphs. */
const DEFUDDLE = { elements: 10_000, depth: 60 };
const BLOCKS = "p, li, h2, h3, h4, blockquote";

const documentOf = (html: string) => parseHTML(html).document as unknown as Document;
const wrapped = (html: string) => `<html><body>${html}</body></html>`;

/** A page as a DOM, if it is within the limits. */
export function parsePage(html: string): Document {
  const counter = elementCounter("the page", LIMITS.pageElements);
  let wrappers = 0;
  let capitals = false;
  const onopentag = (tag: string, attributes: Record<string, string>) => {
    counter.open();
    if (tag === "html" || tag === "body") wrappers++;
    const names = Object.keys(attributes);
    if (names.length > LIMITS.attributes)
      throw new BaitmeterError(
        `the page has an element with over ${LIMITS.attributes} attributes, which is the limit.`,
      );
    capitals ||= names.some((name) => /^[A-Z]/.test(name));
  };
  new Parser({ onopentag, onclosetag: counter.close }, { lowerCaseAttributeNames: false }).end(html);
  // Unlike a browser, linkedom neither supplies the elements that a page may leave out nor takes HREF for href.
  const document = documentOf(
    wrappers >= 2 ? html : wrapped(html.replace(/<!doctype[^<>]*>|<\/?(?:html|body)\b[^<>]*>/gi, "")),
  );
  for (const element of capitals ? document.querySelectorAll("*") : []) {
    for (const { name, value } of [...element.attributes].slice(0, 50))
      if (/^[A-Z]/.test(name)) element.setAttribute(name.toLowerCase(), value);
  }
  return document;
}

function textsIn(root: ParentNode, selector: string): string[] {
  const blocks = new Set(root.querySelectorAll(selector));
  return [...blocks].map((block) => shownIn(block, (inner) => blocks.has(inner))).filter(Boolean);
}

function deeperThan(parent: ParentNode, levels: number): boolean {
  return levels < 0 || [...parent.children].some((child) => deeperThan(child, levels - 1));
}

async function articleOf(document: Document, url: string | undefined): Promise<Pick<Post, "paragraphs" | "captions">> {
  const plain = { paragraphs: textsIn(document, "p"), captions: textsIn(document, "figcaption") };
  if (document.querySelectorAll("*").length > DEFUDDLE.elements || deeperThan(document, DEFUDDLE.depth)) return plain;
  // Its types describe an ES module, but what Node loads is CommonJS whose export is the class.
  const Defuddle = (await import("defuddle")).default as unknown as typeof import("defuddle").default;
  // `parse`, unlike `parseAsync`, never fetches anything.
  const { content } = new Defuddle(document, { url: url ?? "about:blank" }).parse();
  const article = documentOf(wrapped(content));
  const paragraphs = textsIn(article, BLOCKS);
  return paragraphs.length > 0 ? { paragraphs, captions: textsIn(article, "figcaption") } : plain;
}

function inspect(html: string, fetchedFrom: string | undefined) {
  const document = parsePage(html);
  const facts = factsOf(document);
  const headline = pageHeadline(facts, siteNameTest(facts, fetchedFrom));
  return { document, facts, headline, url: fetchedFrom ?? facts.canonical };
}

function wallRow(wall: string, url: string | undefined): Row {
  return { id: "1", post: "", url, problem: `it is ${wall}, not the page that was wanted` };
}

/** A page as one post. `fetchedFrom` is its address, unless it is a saved file. */
export async function pageRow(html: string, fetchedFrom: string | undefined, options: ReadOptions = {}): Promise<Row> {
  const { document, facts, headline, url } = inspect(html, fetchedFrom);
  const wall = wallOf(document, facts, headline);
  if (wall) return wallRow(wall, url);
  if (!headline) return { id: "1", post: "", url, problem: "the page has no headline (for a front page, use --links)" };
  const picture = facts.meta("og:image", "og:image:url", "twitter:image", "twitter:image:src");
  const post: Post = {
    text: headline,
    description: facts.meta("og:description", "description", "twitter:description"),
    keywords: facts.meta("keywords", "news_keywords"),
    ...(options.articles !== false && (await articleOf(document, url))),
  };
  return {
    id: "1",
    post,
    headline,
    url,
    isPage: true,
    pictures: picture ? [resolveAddress(picture, fetchedFrom)] : undefined,
  };
}

/** A row for each different headline that a front page links to. */
export function linkRows(html: string, fetchedFrom: string | undefined): Row[] {
  const { document, facts, headline, url: own } = inspect(html, fetchedFrom);
  const declared = resolveAddress(document.querySelector("base[href]")?.getAttribute("href") ?? "", own);
  const base = URL.canParse(declared) ? declared : undefined;
  const rows = new Map<string, Row>();
  for (const { link, text } of findHeadlines(document)) {
    const url = resolveAddress(link.getAttribute("href")?.trim() ?? "", base);
    const key = `${url.replace(/[?#].*/s, "")} ${text.toLowerCase()}`;
    if (!rows.has(key)) rows.set(key, { id: `${rows.size + 1}`, post: text, headline: text, url });
  }
  // A front page has no paragraphs of its own either, so its cookie notice alone does not make it a wall.
  const wall = wallOf(document, facts, headline);
  return wall && (rows.size < 3 || wall === "an error page") ? [wallRow(wall, own)] : [...rows.values()];
}
