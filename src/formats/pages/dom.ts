import { oneLine } from "../markup.ts";

const TEXT_NODE = 3;
const ELEMENT_NODE = 1;
const UNSHOWN = new Set([
  "script",
  "style",
  "template",
  "noscript",
  "svg",
  "select",
  "textarea",
  "iframe",
  "head",
  "title",
]);
const IN_LINE = /^(?:a|abbr|b|bdi|cite|code|em|font|i|mark|nobr|q|s|small|span|strong|sub|sup|u|wbr)$/;

/** Whether an element is hidden by its markup. Style sheets are not asked: a saved page has none, and layout is slow. */
export function isHidden(element: Element): boolean {
  if (UNSHOWN.has(element.localName) || element.hasAttribute("hidden")) return true;
  const style = element.getAttribute("style");
  return style !== null && /display:\s*none|visibility:\s*hidden/i.test(style);
}

export const isInline = (element: Element): boolean => IN_LINE.test(element.localName);

function gather(parent: Node, leaveOut: ((element: Element) => boolean) | undefined): string {
  let text = "";
  for (let node = parent.firstChild; node; node = node.nextSibling) {
    if (node.nodeType === TEXT_NODE) text += node.nodeValue;
    else if (node.nodeType === ELEMENT_NODE) {
      const element = node as Element;
      if (isHidden(element) || leaveOut?.(element)) text += " ";
      else text += isInline(element) ? gather(element, leaveOut) : ` ${gather(element, leaveOut)} `;
    }
  }
  return text;
}

/** The text that a reader sees in a node, on one line, without the elements that `leaveOut` picks. */
export function shownIn(node: Node, leaveOut?: (element: Element) => boolean): string {
  return oneLine(gather(node, leaveOut));
}

/** A page repeats a few class lists in every card. */
const knownNames = new Map<string, string>();
const MOST_KNOWN_NAMES = 500;

/** An element's classes and id as lower-case words between spaces: `storyCard__title` is " story card title ". */
export function nameWords(element: Element, names = namesOf(element)): string {
  if (names.length === 1) return "";
  let words = knownNames.get(names);
  if (words === undefined) {
    const apart = names.replace(/([a-z])([A-Z])/g, "$1 $2");
    words = ` ${apart.toLowerCase().replace(/[^a-z]+/g, " ")} `;
    if (knownNames.size >= MOST_KNOWN_NAMES) knownNames.clear();
    knownNames.set(names, words);
  }
  return words;
}

export function namesOf(element: Element): string {
  return `${element.getAttribute("class") ?? ""} ${element.getAttribute("id") ?? ""}`;
}

/** Counts without allocating, where every letter and digit is ASCII. */
function countPlainWords(text: string): number {
  const word = /[a-z\d][^ ]*/gi;
  let count = 0;
  while (word.test(text)) count++;
  return count;
}

/** The number of words in a text. Scripts that use no spaces count two characters as one. */
export function countShownWords(text: string): number {
  if (!/[^ -\u00a9\u2010-\u2027]/.test(text)) return countPlainWords(text);
  const unspaced = text.match(/[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]/g)?.length ?? 0;
  return text.split(" ").filter((word) => /[\p{L}\p{N}]/u.test(word)).length + (unspaced >> 1);
}
