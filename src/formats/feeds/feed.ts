import { BaitmeterError } from "../../error.ts";
import type { TextDocument } from "../document.ts";
import { NOT_DECODED } from "../encoding.ts";
import { oneLine, resolveAddress } from "../markup.ts";
import type { Row } from "../row.ts";
import { shownText } from "./shown-text.ts";
import { attributeOf, childElements, parseXml, textIn, type XmlElement } from "./xml.ts";

export interface FeedItem {
  element: XmlElement;
  /** Its title's element, if it has one. */
  title?: XmlElement;
  /** Its title as a reader sees it, or else its description. */
  headline: string;
  id?: string;
  url?: string;
}

/** An RSS, RDF or Atom feed. Its elements keep their offsets in the text, so that it can be edited in place. */
export interface Feed {
  kind: "rss" | "rdf" | "atom";
  root: XmlElement;
  /** The element that holds the feed's own title and links. */
  channel: XmlElement;
  items: FeedItem[];
}

const KINDS = new Map([
  ["rss", "rss"],
  ["rdf", "rdf"],
  ["feed", "atom"],
] as const);

const prefixOf = ({ name }: XmlElement) => name.slice(0, name.indexOf(":") + 1);

/** The children of that name, with those of the parent's own vocabulary first: `title` before `media:title`. */
function named(parent: XmlElement, local: string): XmlElement[] {
  const foreign = (child: XmlElement) => Number(prefixOf(child) !== prefixOf(parent));
  return childElements(parent)
    .filter((child) => child.local === local)
    .sort((a, b) => foreign(a) - foreign(b));
}

function seen(element: XmlElement | undefined): string {
  const type = element && attributeOf(element, "type");
  if (type === "text" || type?.includes("xhtml")) return oneLine(textIn(element));
  return shownText(textIn(element), type?.endsWith("html"));
}

function linkOf(item: XmlElement): string | undefined {
  for (const link of named(item, "link")) {
    const address = attributeOf(link, "href") ?? textIn(link);
    if (address.trim() && (attributeOf(link, "rel") ?? "alternate") === "alternate") return address.trim();
  }
  const [guid] = named(item, "guid");
  const permanent = guid && attributeOf(guid, "ispermalink") !== "false" && /^\s*https?:/.test(textIn(guid));
  return permanent ? textIn(guid).trim() : undefined;
}

function itemOf(element: XmlElement, base: string | undefined): FeedItem {
  const titles = named(element, "title");
  const title = titles.find((one) => seen(one)) ?? titles[0];
  const [id] = [
    ...named(element, "guid"),
    ...named(element, "id").filter((one) => prefixOf(one) === prefixOf(element)),
  ];
  const link = linkOf(element);
  let headline = seen(title);
  for (const local of ["description", "summary", "content", "encoded"]) headline ||= seen(named(element, local)[0]);
  return {
    element,
    title,
    headline,
    id: textIn(id).trim() || attributeOf(element, "about"),
    url: link && resolveAddress(link, baseOf(element, base)),
  };
}

function baseOf({ attributes }: XmlElement, outer: string | undefined): string | undefined {
  const base = attributes["xml:base"] ? resolveAddress(attributes["xml:base"], outer) : outer;
  return base && URL.canParse(base) ? base : undefined;
}

/** Every item, even one that an unclosed element has pushed down inside another. */
function itemElements(parent: XmlElement, local: string, found: XmlElement[]): XmlElement[] {
  for (const child of childElements(parent)) {
    const isItem =
      child.local === local &&
      (prefixOf(child) === "" || prefixOf(child) === prefixOf(parent) || parent.local === "rdf");
    if (isItem) found.push(child);
    if (!child.closed || child.local === "channel" || child.local === "items") itemElements(child, local, found);
  }
  return found;
}

/** Parses a feed. `url` is where it came from, which its relative links start from. */
export function parseFeed(name: string, text: string, url?: string): Feed {
  const root = parseXml(name, text);
  const kind = root && KINDS.get(root.local as "rss");
  if (!kind)
    throw new BaitmeterError(
      `${name} is not an RSS, RDF or Atom feed${root ? `: its root is <${root.name.slice(0, 40)}>` : ""}.`,
    );
  const base = baseOf(root, url);
  const items = itemElements(root, kind === "atom" ? "entry" : "item", []).map((item) => itemOf(item, base));
  return { kind, root, channel: named(root, "channel")[0] ?? root, items };
}

/** A row for each item, in order, and one more if the feed ends too soon. */
export function feedRows({ root, items }: Feed, { text, damaged }: TextDocument): Row[] {
  const lineEnds = /\r\n?|\n/g;
  let line = 1;
  let lineEnd = lineEnds.exec(text);
  const rows = items.map(({ element, title, headline, id, url }, at): Row => {
    for (; lineEnd && lineEnd.index < element.start; lineEnd = lineEnds.exec(text)) line++;
    const row: Row = { id: id || `${at + 1}`, post: headline, line, headline, url };
    if (damaged && headline.includes("\ufffd")) row.problem = `line ${line}: ${NOT_DECODED}`;
    else if (title ? !title.closed : !element.closed) row.problem = `line ${line}: its title is never closed`;
    return row;
  });
  if (root.closed || rows.at(-1)?.problem) return rows;
  return [...rows, { id: `${rows.length + 1}`, post: "", problem: "the feed is cut short, so items may be missing" }];
}
