import { countShownWords, isInline, nameWords, shownIn } from "./dom.ts";
import { CONTROL, furnitureTest, NOT_A_STORY } from "./furniture.ts";

/** A headline on a page. */
export interface Headline {
  link: Element;
  /** Without the kicker, time or teaser that may share its link. */
  text: string;
  /** The largest element that holds this story and no other: what to dim or fold. */
  card: Element;
}

interface Candidate {
  link: Element;
  href: string;
  text: string;
  /** Whether the markup calls it a heading or title, and does not only link it. */
  marked: boolean;
}

const HEADING = "h1, h2, h3, h4, h5, h6, [role='heading'], [itemprop='headline']";
const TITLE_NAME = / (?:headline|title|titleline|heading|hed) /;
const ASIDE_NAME =
  / (?:kicker|eyebrow|overline|label|badge|timestamp|time|date|duration|byline|author|meta|count|rank|number|summary|excerpt|teaser text|description|dek|standfirst|caption|credit|sr only|visually ?hidden|screen reader) /;
const WORDS = { marked: 3, plain: 4, most: 40 };
/** How far above a link its heading or card is looked for. */
const LEVELS = { title: 2, card: 6 };

function isAside(element: Element): boolean {
  if (/^(?:time|figcaption|button)$/.test(element.localName)) return true;
  const names = nameWords(element);
  return ASIDE_NAME.test(names) && !/ headline (?:text )?$/.test(names);
}

const isTitle = (element: Element) =>
  element.matches(HEADING) || (TITLE_NAME.test(nameWords(element)) && !isAside(element));

function fits(text: string, marked: boolean): boolean {
  if (text.length > 400 || CONTROL.test(text)) return false;
  const words = countShownWords(text);
  return words >= (marked ? WORDS.marked : WORDS.plain) && words <= WORDS.most;
}

/** The text of the title inside an element. The innermost is taken, since a "title-wrapper" holds more than the title. */
function titleInside(element: Element): string | undefined {
  const heading = [...element.querySelectorAll(HEADING)]
    .map((one) => shownIn(one, isAside))
    .find((text) => fits(text, true));
  if (heading) return heading;
  const named = [...element.querySelectorAll("[class]")].slice(0, 50).filter(isTitle);
  const innermost = named.filter((one, at) => !named[at + 1] || !one.contains(named[at + 1]));
  return innermost.map((one) => shownIn(one, isAside)).find((text) => fits(text, true));
}

/** Whether a link is some words in a sentence. */
function inProse(link: Element, text: string): boolean {
  // A headline starts with a capital or a name such as "iPhone"; a phrase from the middle of a sentence does not.
  if (/^\p{Ll}+ /u.test(text) && link.closest("p")) return true;
  let words = 0;
  for (let inner: Element | null = link; inner && isInline(inner); inner = inner.parentElement) {
    for (const step of ["previousSibling", "nextSibling"] as const) {
      const beside = inner[step];
      if (beside?.nodeType === 3)
        words += countShownWords(beside.nodeValue?.slice(0, 200).replace(/\([^()]*\)|\S*\d\S*/g, "") ?? "");
    }
  }
  return words >= 3 || (words > 0 && link.parentElement?.localName === "p");
}

/** The text of a link that holds blocks and names none of them a title: the first that could be one. */
function firstBlock(link: Element): string | undefined {
  const blocks = [...link.querySelectorAll("div, p, strong")]
    .slice(0, 20)
    .filter((one) => !one.querySelector("div, p") && !isAside(one));
  const texts = blocks
    .filter((one) => one.localName !== "strong" || link.querySelector("p, span"))
    .map((one) => shownIn(one, isAside));
  return texts.find((text) => fits(text, false));
}

/** The title beside a link that has none of its own: a picture, "Read more", or an empty link laid over its card. */
function titleBeside(link: Element): string | undefined {
  for (let level = 0, card = link.parentElement; card && level < LEVELS.title; level++, card = card.parentElement) {
    if (card.childElementCount > 12 || /^(?:body|main)$/.test(card.localName)) return undefined;
    if (
      [...card.querySelectorAll("a[href]")].filter((other) => fits(shownIn(other), true) && other !== link).length > 0
    )
      return undefined;
    const title = card.querySelectorAll("p").length <= 2 && !card.querySelector("h1") && titleInside(card);
    if (title) return title;
  }
  return undefined;
}

function candidateOf(link: Element, href: string): Candidate | undefined {
  const inside = link.firstElementChild && titleInside(link);
  if (inside) return { link, href, text: inside, marked: true };
  const text = (link.firstElementChild && firstBlock(link)) || shownIn(link, isAside);
  if (text === "" || (/^(?:read|continue|full story)\b/i.test(text) && !fits(text, false))) {
    const beside = titleBeside(link);
    const label = link.getAttribute("aria-label")?.trim() ?? "";
    if (beside) return { link, href, text: beside, marked: false };
    return text === "" && fits(label, false) ? { link, href, text: label, marked: false } : undefined;
  }
  const { parentElement: parent } = link;
  const marked = [link, parent, parent?.parentElement].some(
    (one, level) => one && (level < 2 ? isTitle(one) : one.matches(HEADING)),
  );
  if (!fits(text, marked) || (!marked && (isAside(link) || inProse(link, text) || (parent && isAside(parent)))))
    return undefined;
  return { link, href, text, marked };
}

/** Gives each candidate its card, and keeps the best link of each card: a story often has three or four. */
function withCards(candidates: Candidate[]): Headline[] {
  const SHARED = "";
  const owners = new Map<Element, string>();
  for (const { link, href } of candidates) {
    for (let above = link.parentElement; above; above = above.parentElement) {
      const owner = owners.get(above);
      if (owner === href || owner === SHARED) break;
      owners.set(above, owner === undefined ? href : SHARED);
    }
  }
  const best = new Map<Element, Candidate>();
  for (const candidate of candidates) {
    let card = candidate.link;
    for (let level = 0; level < LEVELS.card && !/^(?:article|li|tr)$/.test(card.localName); level++) {
      const above = card.parentElement;
      if (
        !above ||
        owners.get(above) !== candidate.href ||
        /^(?:body|html|main|section|aside|ul|ol)$/.test(above.localName)
      )
        break;
      card = above;
    }
    const rival = best.get(card);
    if (!rival || (candidate.marked && !rival.marked)) best.set(card, candidate);
  }
  return [...best].map(([card, { link, text }]) => ({ link, text, card }));
}

/**
 * The headlines that link to stories under `root`, in the page's order, and nothing from its menus, footers, prose or
 * editors. It reads markup only, so it works on any DOM and never forces a layout.
 */
export function findHeadlines(root: ParentNode): Headline[] {
  const inFurniture = furnitureTest();
  const candidates: Candidate[] = [];
  for (const link of root.querySelectorAll("a[href]")) {
    const href = link.getAttribute("href")?.slice(0, 2000) ?? "";
    if (NOT_A_STORY.test(href) || /\b(?:author|tag|home)\b/.test(link.getAttribute("rel") ?? "") || inFurniture(link))
      continue;
    const candidate = candidateOf(link, href.replace(/#(?![!/]).*/s, ""));
    if (candidate) candidates.push(candidate);
  }
  const titled = new Set(candidates.filter(({ marked }) => marked).map(({ href }) => href));
  const texts = new Set(candidates.filter(({ marked }) => marked).map(({ text }) => text));
  // Other words that lead to a story which has a marked title are its teaser.
  return withCards(candidates.filter(({ marked, href, text }) => marked || !titled.has(href) || texts.has(text)));
}
