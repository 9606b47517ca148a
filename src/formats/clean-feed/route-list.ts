import { encodeXML } from "entities/escape";
import type { TextDocument } from "../document.ts";
import { parseOpml } from "../feeds/opml.ts";
import { isAddress } from "../node/web-source.ts";
import { type FeedSettings, feedAddress } from "./feed-address.ts";
import { applyEdits, placesIn } from "./in-place.ts";
import type { Edit, FeedBytes } from "./plan.ts";

export interface RoutedList {
  bytes: Uint8Array;
  routed: number;
  /** The titles of feeds that were left as they are, since they are not at an http or https address. */
  left: string[];
}

/** An OPML list in which each feed's address goes through a service. Nothing else in it changes. */
export function routeList(
  list: FeedBytes,
  document: TextDocument,
  service: string,
  settings: FeedSettings,
): RoutedList {
  const { name, bytes } = list;
  const subscriptions = parseOpml(name, document.text, list.url);
  const places = placesIn(name, bytes, document);
  const edits: Edit[] = [];
  const left: string[] = [];
  for (const { element, title, url } of subscriptions) {
    const address = isAddress(url) && URL.canParse(url) && feedAddress(service, url, settings);
    const edit = address && places.attribute(element, "xmlurl", encodeXML(address));
    if (edit) edits.push(edit);
    else left.push(title);
  }
  return { bytes: applyEdits(bytes, places.unit, edits), routed: edits.length, left };
}
