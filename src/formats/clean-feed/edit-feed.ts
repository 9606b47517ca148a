import { encodeXML } from "entities/escape";
import type { Verdict } from "../../verdict.ts";
import { applyEdits } from "./in-place.ts";
import type { Edit, FeedMode, FeedPlan } from "./plan.ts";

export interface EditOptions {
  mode: FeedMode;
  /** Where the result will be read from. Without it, the feed's self link is dropped. */
  self?: string;
}

/** The feed with its bait labelled or hidden. `verdicts` has one for each of the plan's items. */
export function editFeed(plan: FeedPlan, verdicts: readonly Verdict[], { mode, self }: EditOptions): Uint8Array {
  const { kind, items, always, selves } = plan;
  const isBait = (at: number) => verdicts[at].clickbait && !items[at].problem;
  const href = self && new URL(self).href;
  const address = href && (kind === "json" ? JSON.stringify(href).slice(1, -1) : encodeXML(href));
  const edits: Edit[] = [
    ...always,
    ...selves.map((link): Edit => (address ? [...link.address, address] : link.drop)),
    ...items.flatMap((item, at) => (isBait(at) ? item[mode] : [])),
  ];
  const comma = kind === "json" && items.find((_, at) => mode === "label" || !isBait(at))?.hide[0][0];
  if (comma) edits.push([comma, comma + 1, ""]);
  return applyEdits(plan.bytes, plan.unit, edits);
}
