import { countShownWords, shownIn } from "../../src/formats/pages/dom.ts";
import type { Headline } from "../../src/formats/pages/find-headlines.ts";
import { furnitureTest } from "../../src/formats/pages/furniture.ts";
import { siteOf } from "../shared/stored.ts";

/** What may be one post of a social feed. */
export const POST = "article, [role='article'], [role='feed'] > *, [data-testid^='feedItem']";
/** What X, Bluesky, Mastodon, Facebook and LinkedIn call a post's text. */
const NAMED_TEXT = `[data-testid='tweetText'], [data-testid='postText'], .status__content, [data-ad-preview='message'],
  .update-components-text`;
/** Without one of these there is no post, and a news page's cards need no closer look. */
const SIGNS = `${NAMED_TEXT}, a time, [role='feed']`;
const WORDS = { least: 3, most: 80 };
const ADDRESS = /^(?:https?:\/\/)?[\w-]+(?:\.[\w-]+)+(?:\/\S*)?…?$/;

/** Whether a link leads to another site's story. On a federated network, names, tags and times lead away too. */
export function leadsToStory(link: Element): boolean {
  const { hostname, pathname, protocol } = link as HTMLAnchorElement;
  if (!/^https?:$/.test(protocol) || siteOf(hostname) === siteOf(location.hostname)) return false;
  return !/^\/(?:@[^/]+(?:\/\d+)?|tags\/[^/]+)$/.test(pathname);
}

const isAddress = (element: Element) => element.localName === "a" && ADDRESS.test(element.textContent?.trim() ?? "");

/** A post has an author and a time where a news card has a title, and its words are not a link. */
function textElement(post: Element): Element | undefined {
  const named = post.querySelector(NAMED_TEXT);
  if (named) return named;
  const dated = () => [...post.querySelectorAll("a time")].some((time) => isOnlyTime(time.closest("a")));
  if (post.querySelector("h1, h2, h3, h4, [role='heading']")) return undefined;
  if (post.parentElement?.getAttribute("role") !== "feed" && !dated()) return undefined;
  return [...post.querySelectorAll("p, [lang], [dir='auto'], div:not(:has(div, p))")]
    .slice(0, 50)
    .find((block) => !block.closest("a, button") && countShownWords(shownIn(block, isControl)) >= WORDS.least);
}

const isControl = (element: Element) => /^(?:a|button|time)$/.test(element.localName);
const isOnlyTime = (link: Element | null) => link !== null && shownIn(link, isControl) === "";

/**
 * The posts under `roots`, each with its story if it shares a link. A post that shares none has nothing to bait a
 * click with, and is not judged.
 */
export function* findPosts(roots: readonly ParentNode[]): Generator<void, Map<Element, Headline | undefined>> {
  const posts = new Map<Element, Headline | undefined>();
  const inFurniture = furnitureTest();
  for (const root of roots) {
    if (!root.querySelector(SIGNS) && !(root instanceof Element && root.closest("[role='feed']"))) continue;
    const cards = [...root.querySelectorAll(POST)];
    if (root instanceof Element && root.matches(POST)) cards.unshift(root);
    for (const card of cards) {
      const title = textElement(card);
      yield;
      if (!title || title.closest(POST) !== card || inFurniture(title)) continue;
      const link = [...card.querySelectorAll("a[href]")].find(leadsToStory);
      const text = shownIn(title, isAddress);
      const words = countShownWords(text);
      const fits = words >= WORDS.least && words <= WORDS.most && text.length <= 600;
      posts.set(card, link && fits ? { link, title, text, card } : undefined);
    }
  }
  return posts;
}
