import { BaitmeterError } from "../../error.ts";
import { resolveAddress } from "../markup.ts";
import { shownText } from "./shown-text.ts";
import { attributeOf, childElements, parseXml, type XmlElement } from "./xml.ts";

/** One feed of a subscription list. */
export interface Subscription {
  /** Its outline, with offsets in the text. */
  element: XmlElement;
  title: string;
  url: string;
}

function collect(parent: XmlElement, base: string | undefined, found: Subscription[]): Subscription[] {
  for (const element of childElements(parent)) {
    const address = element.local === "outline" && attributeOf(element, "xmlurl")?.trim();
    if (address) {
      const url = resolveAddress(
        address.replace(/^feed:(?:\/\/|(?=https?:))/i, (scheme) => (scheme.endsWith("/") ? "http://" : "")),
        base,
      );
      found.push({
        element,
        title: shownText(attributeOf(element, "title") || attributeOf(element, "text") || ""),
        url,
      });
    }
    collect(element, base, found);
  }
  return found;
}

/** The feeds of an OPML list, from all of its folders. */
export function parseOpml(name: string, text: string, url?: string): Subscription[] {
  const root = parseXml(name, text);
  if (root?.local !== "opml") throw new BaitmeterError(`${name} is not an OPML list.`);
  if (!root.closed) throw new BaitmeterError(`${name} is cut short: export the list again.`);
  return collect(root, url, []);
}
