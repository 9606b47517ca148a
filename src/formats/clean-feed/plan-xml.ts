import { encodeXML } from "entities/escape";
import { BaitmeterError } from "../../error.ts";
import type { TextDocument } from "../document.ts";
import { type Feed, type FeedItem, feedRows, parseFeed } from "../feeds/feed.ts";
import { shownText } from "../feeds/shown-text.ts";
import { attributeOf, childElements, textIn, type XmlElement } from "../feeds/xml.ts";
import { type Places, placesIn } from "./in-place.ts";
import {
  CATEGORY,
  checkItems,
  type Edit,
  type FeedBytes,
  type FeedPlan,
  MARK,
  type PlannedItem,
  unmarked,
} from "./plan.ts";

const children = (parent: XmlElement | undefined, ...locals: string[]) =>
  parent ? childElements(parent).filter(({ local }) => locals.includes(local)) : [];

function categoryFor(kind: Feed["kind"], { name }: XmlElement): string {
  if (kind === "rdf") return `<dc:subject xmlns:dc="http://purl.org/dc/elements/1.1/">${CATEGORY}</dc:subject>`;
  const tag = `${encodeXML(name.slice(0, name.indexOf(":") + 1))}category`;
  return kind === "atom" ? `<${tag} term="${CATEGORY}"/>` : `<${tag}>${CATEGORY}</${tag}>`;
}

/** Where a title's words start: inside XHTML's wrapper, or inside CDATA. */
function titleStart(text: string, title: XmlElement): number {
  const [wrapper] = attributeOf(title, "type")?.includes("xhtml") ? children(title, "div") : [];
  const { innerStart, innerEnd } = wrapper ?? title;
  return innerStart + (/^[ \t\r\n]*(?:<!\[CDATA\[[ \t\r\n]*)?/.exec(text.slice(innerStart, innerEnd))?.[0].length ?? 0);
}

function labelEdits({ element, title, headline, id, url }: FeedItem, feed: Feed, text: string, places: Places): Edit[] {
  const edits: Edit[] = [];
  // A reader knows an item that has neither id nor link by its title, and would show a marked one as new.
  if (title && (id || url) && shownText(textIn(title)) && !headline.startsWith(MARK)) {
    const start = titleStart(text, title);
    edits.push(places.edit(start, start, MARK));
  }
  const has = children(element, "category", "subject").map((one) => attributeOf(one, "term") ?? textIn(one));
  if (!has.includes(CATEGORY)) {
    edits.push(places.edit(element.innerEnd, element.innerEnd, categoryFor(feed.kind, element)));
  }
  return edits;
}

/** RDF lists its items a second time, in the channel. */
function rdfListing({ channel }: Feed): Map<string | undefined, XmlElement> {
  const entries = children(children(children(channel, "items")[0], "seq")[0], "li");
  return new Map(entries.map((entry) => [attributeOf(entry, "resource") ?? textIn(entry).trim(), entry]));
}

/** The feed's ways back to its source, by which a reader would go round the filter. */
function linkEdits({ channel }: Feed, places: Places): Pick<FeedPlan, "always" | "selves"> {
  const always: Edit[] = [];
  const selves: FeedPlan["selves"] = [];
  for (const element of children(channel, "link", "new-feed-url").filter(({ closed }) => closed)) {
    const rel = attributeOf(element, "rel")?.trim().toLowerCase().split("/").at(-1);
    const isLink = element.local === "link";
    if (isLink && rel !== "hub" && rel !== "self") continue;
    const drop = places.remove(element);
    const inner = element.end > element.innerStart ? places.edit(element.innerStart, element.innerEnd, "") : undefined;
    const address = isLink ? rel === "self" && places.attribute(element, "href", "") : inner;
    if (address) selves.push({ address: [address[0], address[1]], drop });
    else always.push(drop);
  }
  return { always, selves };
}

/** Relative links start from where a feed is read, so one that has them is told where it came from. */
function baseEdits({ root, channel, items }: Feed, url: string | undefined, places: Places): Edit[] {
  const base = root.attributes["xml:base"];
  if (!url || (base && URL.canParse(base)) || !URL.canParse(base ?? "", url)) return [];
  const address = encodeXML(new URL(base ?? "", url).href);
  const replaced = base !== undefined && places.attribute(root, "base", address);
  if (replaced) return [replaced];
  const links = [channel, ...items.map(({ element }) => element)].flatMap((one) => children(one, "link", "enclosure"));
  const targets = links.map((link) => (attributeOf(link, "href") ?? attributeOf(link, "url") ?? textIn(link)).trim());
  if (targets.every((target) => !target || URL.canParse(target))) return [];
  return [places.edit(root.innerStart - 1, root.innerStart - 1, ` xml:base="${address}"`)];
}

export function planXmlFeed(given: FeedBytes, document: TextDocument): FeedPlan {
  const { name, bytes, url } = given;
  const feed = parseFeed(name, document.text, url);
  if (!feed.root.closed) throw new BaitmeterError(`${name} is cut short, so items may be missing.`);
  checkItems(given, feed.items.length);
  const places = placesIn(name, bytes, document);
  const rows = feedRows(feed, document);
  const listing = rdfListing(feed);
  const items = feed.items.map((item, at): PlannedItem => {
    const { element, headline, url } = item;
    // An item that is never closed holds those after it, which must not go with it.
    const problem = rows[at].problem ?? (element.closed ? undefined : `line ${rows[at].line}: it is never closed`);
    const listed = listing.get(attributeOf(element, "about"));
    const hide = [element, ...(listed ? [listed] : [])].map(places.remove);
    return { headline: unmarked(headline), url, problem, hide, label: labelEdits(item, feed, document.text, places) };
  });
  const { always, selves } = linkEdits(feed, places);
  always.push(...baseEdits(feed, url, places));
  const title = shownText(textIn(children(feed.channel, "title")[0]));
  return { kind: feed.kind, title, bytes, unit: places.unit, items, always, selves };
}
