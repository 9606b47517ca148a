import { type Headline, scanHeadlines } from "../../src/formats/pages/find-headlines.ts";
import { findPosts, leadsToStory, POST } from "./find-posts.ts";
import { each } from "./slices.ts";
import type { Story } from "./story.ts";

/** Whatever is dimmed or folded holds none of these. */
const UNTOUCHABLE = `textarea, select, input:not([type='hidden'], [type='checkbox'], [type='radio']),
  [contenteditable]:not([contenteditable='false']), [role='textbox'], nav, main`;
/** An element with more characters than this is an article that mentions the story, and not its card. */
const LONGEST_CARD = 1500;

/** The headline's card, or as much of it as can be folded without harm. */
export function harmlessCard({ card, title }: Headline): Element {
  const harmless = (one: Element) => !one.querySelector(UNTOUCHABLE) && (one.textContent ?? "").length <= LONGEST_CARD;
  if (card === title || harmless(card)) return card;
  let part = title;
  while (part.parentElement && part.parentElement !== card && harmless(part.parentElement)) part = part.parentElement;
  return part;
}

function isForeign(element: Element): boolean {
  const declared = element.closest("[lang]");
  if (declared) return !/^(?:en|und|mul|zxx|x|)(?:[-_]|$)/i.test(declared.getAttribute("lang")?.trim() ?? "");
  const { host } = element.getRootNode() as ShadowRoot;
  return host !== undefined && isForeign(host);
}

const isPreview = ({ link, title }: Headline, post: Headline | undefined) =>
  post !== undefined && leadsToStory(link) && link.contains(title) && !post.title.contains(link);

/** The headlines and shared posts under `roots`. */
export function* findStories(roots: readonly ParentNode[]): Generator<void, Story[]> {
  if (document.designMode === "on") return [];
  const posts = yield* findPosts(roots);
  const found = [...posts.values()].filter((post) => post !== undefined);
  for (const headline of yield* scanHeadlines(roots)) {
    const post = posts.size > 0 ? headline.link.closest(POST) : null;
    if (!post || !posts.has(post)) found.push(headline);
    // In a post, the only other headline is that of the link's preview: the rest are names.
    else if (isPreview(headline, posts.get(post))) found.push({ ...headline, card: headline.link });
  }
  const stories: Story[] = [];
  yield* each(found, ({ link, title, text, card }) => {
    stories.push({ link, title, text, card, foreign: isForeign(title), rating: undefined, opened: false });
  });
  return stories;
}
