import { isHidden, namesOf, nameWords } from "./dom.ts";

const TAGS = /^(?:nav|footer|menu|dialog|button|address|figcaption)$/;
const ROLES = /\b(?:navigation|banner|contentinfo|menu|menubar|search|dialog|alertdialog|toolbar|tablist|textbox)\b/;
const NAMES =
  / (?:nav|navbar|navigation|menu|menus|submenu|megamenu|dropdown|masthead|topbar|footer|breadcrumbs?|pagination|pager|share|sharing|cookies?|consent|newsletter|signup|login|byline|tags|comments|skip|legal|copyright|ads?|advert|advertisement|sponsor|feedback|(?:site|page|global) header) /;
/** Classes that describe an element's surroundings or a post's topics, such as `has-sidebar-menu` and `tag-cookies`. */
const NOT_ITS_NAME = /(?:^|\s)(?:has|with|no|is|tag|category)[-_]\S+/g;
/** Their slots are named as advertisements, but hold lists of headlines, and much of the bait on a news page. */
const RECOMMENDER = /outbrain|taboola|revcontent|mgid/i;
const CONTENT = "main, article, [role='main']";
const HEADINGS = "h1, h2, h3, h4";

/** Links to people, topics and the site's own pages, which are never stories. */
export const NOT_A_STORY =
  /^\s*(?:$|#(?![!/])|(?:javascript|mailto|tel|sms|whatsapp|data):)|^(?:https?:\/\/[^/]+)?\/$|\/(?:tags?|topics?|authors?|by|profiles?|users?|people|category|categories|sections?|page)\/[^/]+\/?$|\/(?:login|log-in|signin|sign-in|signup|sign-up|register|subscribe|subscriptions?|newsletters?|account|privacy(?:-policy)?|terms[\w-]*|about(?:-us)?|contact(?:-us)?|careers|advertise|sharer(?:\.php)?|intent\/tweet)\/?(?:[?#]|$)|#(?:comments?|respond|disqus_thread)$/i;

/** What a link says when it is a control and not a headline. */
export const CONTROL =
  /^(?:(?:read|see|view|show|load|learn|find out) (?:more|all|the (?:full|whole|rest))\b.{0,40}|(?:continue|keep) reading.*|more (?:from|in|on|stories|news|about)\b.{0,25}|(?:check out more|next (?:on|in|from))\b.{0,30}|.{0,25}\bpaid (?:partner|content|post)|skip to .*|back to (?:top|the top|home).*|(?:sign|log) (?:in|up|out)\b.*|subscribe\b.*|share (?:this|on|via)\b.*|(?:follow|like|join) us\b.*|(?:is )?(?:sponsored|powered|promoted|presented) by\b.{0,30}|(?:the )?most (?:popular|read|viewed|shared)(?: (?:stories|articles|news|videos|now|today|this|on|in|all)\b.{0,25})?|(?:download|get) (?:our|the) app\b.*|[\d,.]+k? (?:comments?|replies|shares|points|likes|(?:second|minute|hour|day)s? ago)|(?:leave|add) a (?:comment|reply)|(?:privacy|cookie) (?:policy|settings|notice).*|terms (?:of|and|&) (?:use|service|conditions)|https?:\/\/\S+)$/i;

function isFurniture(element: Element): boolean {
  const tag = element.localName;
  if (isHidden(element) || TAGS.test(tag) || ROLES.test(element.getAttribute("role") ?? "")) return true;
  if ((element.getAttribute("contenteditable") ?? "false") !== "false") return true;
  if (tag === "html" || tag === "body" || tag === "main" || tag === "article") return false;
  // A header is the page's own unless it belongs to a story, as it does wherever it has a lesser heading.
  if (tag === "header") return !element.closest(CONTENT) && !element.querySelector("h2 a, h3 a, a h2, a h3, article");
  if (!NAMES.test(nameWords(element))) return false;
  if (RECOMMENDER.test(namesOf(element))) return false;
  const own = namesOf(element).replace(NOT_ITS_NAME, " ");
  if (!NAMES.test(nameWords(element, own))) return false;
  // A wrapper around the whole page may be named for the menu that slides over it.
  return !element.querySelector(/footer/i.test(own) ? "main" : `main, h1, article :is(${HEADINGS})`);
}

/** A test for whether an element is inside a menu, footer, editor or the like. It remembers its answers. */
export function furnitureTest(): (element: Element | null) => boolean {
  const known = new Map<Element, boolean>();
  return function inFurniture(element): boolean {
    if (!element) return false;
    let answer = known.get(element);
    if (answer === undefined) {
      answer =
        inFurniture(element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host ?? null) ||
        isFurniture(element);
      known.set(element, answer);
    }
    return answer;
  };
}
