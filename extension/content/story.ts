import type { Headline } from "../../src/formats/pages/find-headlines.ts";
import type { Rating } from "../shared/messages.ts";

/** A headline or social post on the page. It is tied to its elements, and ends when they leave or change. */
export interface Story extends Headline {
  /** Whether the page says that it is in a language other than English. */
  foreign: boolean;
  /** Absent until it has been judged, and where it cannot be. */
  rating?: Rating & { score: number };
  /** Whether the reader has unfolded it. */
  opened?: boolean;
}

export function isBait({ rating }: Story, threshold: number): boolean {
  return rating !== undefined && (rating.corrected ?? rating.score >= threshold);
}

/** The element above, across the edge of a shadow root too. */
export const above = (node: Node): Element | null =>
  node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host ?? null;
