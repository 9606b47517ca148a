import { countShownWords, isInline, nameWords, shownIn } from "./dom.ts";
import { CONTROL, furnitureTest, NOT_A_STORY } from "./furniture.ts";

/** A headline on a page. */
export interface Headline {
  link: Element;
  /** Without the kicker, time or teaser that may share its link. */
  text: string;
  /** The element that shows the text: the link, something in it, or a title beside a link that has no words. */
  title: Element;
  /** The largest element that holds this story and no other: what to dim or fold. */
  card: Element;
}

type Title = Pick<Headline, "title" | "text">;

interface Candidate extends Title {
  link: Element;
  href: string;
  /** Whether the markup calls it a heading or title, and does not only link it. */
  marked: boolean;
}

const HEADING = "h1, h2, h3, h4, h5, h6, [role='heading'], [itemprop='headline']";
const TITLE_NAME = / (?:headline|title|titleline|heading|hed) /;
const ASIDE_NAME =
  / (?:kicker|eyebrow|overline|label|badge|timestamp|time|date|duration|byline|author|meta|count|rank|number|summary|excerpt|teaser text|description|dek|standfirst|caption|credit|rec source|sr only|visually ?hidden|screen reader|off ?screen) /;
const KICKER_NAME = / (?:kicker|eyebrow|overline) /;
const SECTION_HEADING = ":is(h2, h3, h4):is(.module-header, .widget-header, .widget-title)";
/** Links read between pauses. */
const STEP = 16;
const ONE_WORD = /^\s*(?!read|continue|\s)[!-~]+\s*$/i;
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

function firstThatFits(elements: Iterable<Element>, marked: boolean): Title | undefined {
  for (const title of elements) {
    if (KICKER_NAME.test(nameWords(title))) continue;
    const text = shownIn(title, isAside);
    if (fits(text, marked)) return { title, text };
  }
  return undefined;
}

/** The title inside an element. The innermost is taken, since a "title-wrapper" holds more than the title. */
function titleInside(element: Element): Title | undefined {
  const heading = firstThatFits(element.querySelectorAll(HEADING), true);
  if (heading) return heading;
  const named = [...element.querySelectorAll("[class]")].slice(0, 50).filter(isTitle);
  const innermost = named.filter((one, at) => !named[at + 1] || !one.contains(named[at + 1]));
  return firstThatFits(innermost, true);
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
function firstBlock(link: Element): Title | undefined {
  const blocks = [...link.querySelectorAll("div, p, strong")]
    .slice(0, 20)
    .filter((one) => !one.querySelector("div, p") && !isAside(one));
  const apart = blocks.filter((one) => one.localName !== "strong" || link.querySelector("p, span"));
  return firstThatFits(apart, false);
}

/** The title beside a link that has none of its own: a picture, "Read more", or an empty link laid over its card. */
function titleBeside(link: Element): Title | undefined {
  for (let level = 0, card = link.parentElement; card && level < LEVELS.title; level++, card = card.parentElement) {
    if (card.childElementCount > 12 || /^(?:body|main)$/.test(card.localName)) return undefined;
    const others = [...card.querySelectorAll("a[href]")];
    if (others.some((other) => other !== link && fits(shownIn(other), true))) return undefined;
    const title = card.querySelectorAll("p").length <= 2 && !card.querySelector("h1") && titleInside(card);
    if (title) return title;
  }
  return undefined;
}

function candidateOf(link: Element, href: string): Candidate | undefined {
  if (link.firstElementChild?.matches(SECTION_HEADING)) return undefined;
  const inside = link.firstElementChild && titleInside(link);
  if (inside) return { link, href, ...inside, marked: true };
  const { title, text } = (link.firstElementChild && firstBlock(link)) || { title: link, text: shownIn(link, isAside) };
  if (text === "" || (/^(?:read|continue|full story)\b/i.test(text) && !fits(text, false))) {
    const beside = titleBeside(link);
    const label = link.getAttribute("aria-label")?.trim() ?? "";
    if (beside) return { link, href, ...beside, marked: false };
    return text === "" && fits(label, false) ? { link, href, title: link, text: label, marked: false } : undefined;
  }
  const { parentElement: parent } = link;
  const marked = [link, parent, parent?.parentElement].some(
    (one, level) => one && (level < 2 ? isTitle(one) : one.matches(HEADING)),
  );
  if (!fits(text, marked) || (!marked && (isAside(link) || inProse(link, text) || (parent && isAside(parent)))))
    return undefined;
  return { link, href, title, text, marked };
}

/** Gives each candidate its card, and keeps the best link of each card: a story often has three or four. */
function* withCards(candidates: Candidate[], roots: ReadonlySet<Node>): Generator<void, Headline[]> {
  const SHARED = "";
  let steps = 0;
  const owners = new Map<Element, string>();
  for (const { link, href } of candidates) {
    for (let above = link.parentElement; above; above = above.parentElement) {
      const owner = owners.get(above);
      if (owner === href || owner === SHARED) break;
      owners.set(above, owner === undefined ? href : SHARED);
    }
    if (++steps % STEP === 0) yield;
  }
  const best = new Map<Element, Candidate>();
  for (const candidate of candidates) {
    let card = candidate.link;
    for (let level = 0; level < LEVELS.card && !/^(?:article|li|tr)$/.test(card.localName); level++) {
      const above = card.parentElement;
      if (
        !above ||
        roots.has(card) ||
        owners.get(above) !== candidate.href ||
        /^(?:body|html|main|section|aside|ul|ol)$/.test(above.localName)
      )
        break;
      card = above;
    }
    const rival = best.get(card);
    if (!rival || (candidate.marked && !rival.marked)) best.set(card, candidate);
    if (++steps % STEP === 0) yield;
  }
  return [...best].map(([card, { link, text, title }]) => ({ link, text, title, card }));
}

const linksIn = (roots: readonly ParentNode[]): Element[] =>
  roots.flatMap((root) =>
    (root as Element).matches?.("a[href]") ? [root as Element] : [...root.querySelectorAll("a[href]")],
  );

/** `findHeadlines` in small steps, so that a live page can pause between them. No card reaches above its root. */
export function* scanHeadlines(roots: readonly ParentNode[]): Generator<void, Headline[]> {
  const inFurniture = furnitureTest();
  const candidates: Candidate[] = [];
  // Most links without words are pictures next to their story's own link, and then need no search for a title.
  let wordless: [link: Element, href: string][] = [];
  function* settle(next?: string) {
    const last = candidates.at(-1)?.href;
    for (const [link, href] of wordless) {
      if (href === last || href === next || inFurniture(link)) continue;
      const candidate = candidateOf(link, href);
      if (candidate) candidates.push(candidate);
      yield;
    }
    wordless = [];
  }
  let steps = 0;
  for (const link of linksIn(roots)) {
    if (++steps % STEP === 0) yield;
    const text = link.textContent ?? "";
    if (ONE_WORD.test(text)) continue;
    const href = link.getAttribute("href")?.slice(0, 2000) ?? "";
    if (NOT_A_STORY.test(href) || /\b(?:author|tag|home)\b/.test(link.getAttribute("rel") ?? "")) continue;
    const target = href.includes("#") ? href.replace(/#(?![!/]).*/s, "") : href;
    if (text.trim() === "") {
      wordless.push([link, target]);
      continue;
    }
    const candidate = !inFurniture(link) && candidateOf(link, target);
    if (!candidate) continue;
    if (wordless.some(([, href]) => href !== target)) yield* settle(target);
    wordless.length = 0;
    candidates.push(candidate);
  }
  yield* settle();
  const titled = new Set(candidates.filter(({ marked }) => marked).map(({ href }) => href));
  const texts = new Set(candidates.filter(({ marked }) => marked).map(({ text }) => text));
  // Other words that lead to a story which has a marked title are its teaser.
  const kept = candidates.filter(({ marked, href, text }) => marked || !titled.has(href) || texts.has(text));
  return yield* withCards(kept, new Set(roots));
}

/**
 * The headlines that link to stories under `root`, in the page's order, and nothing from its menus, footers, prose or
 * editors. It reads markup only, so it works on any DOM and never forces a layout.
 */
export function findHeadlines(root: ParentNode): Headline[] {
  const scan = scanHeadlines([root]);
  for (;;) {
    const step = scan.next();
    if (step.done) return step.value;
  }
}
