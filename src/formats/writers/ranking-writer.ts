import type { Declined } from "../../verdict.ts";
import { BYTE_ORDER_MARK, cellText, csvCell } from "./csv-cell.ts";
import { printable } from "./table-writer.ts";
import type { Output } from "./writer.ts";

/** One feed of a subscription list, measured. */
export interface RankedFeed {
  /** Its place in the list, from 1. */
  id: string;
  title: string;
  url: string;
  items?: number;
  judged?: number;
  /** How many of the judged items are clickbait, what share of them that is, and their mean score. */
  bait?: number;
  share: number | null;
  score: number | null;
  reason?: Declined["reason"];
  detail?: string;
}

const COLUMNS = ["id", "title", "url", "items", "judged", "bait", "share", "score", "reason", "detail"] as const;

function tableLine({ title, url, judged, bait, share, score, reason, detail }: RankedFeed): string {
  const figures =
    share === null
      ? `${reason}`
      : `${`${Math.round(100 * share)}%`.padStart(4)}  ${score?.toFixed(2)}   ${bait} of ${judged}`;
  return `${figures.padEnd(23)}  ${printable(title || url)}${detail ? ` (${printable(detail)})` : ""}\n`;
}

/** A ranking of feeds in an output format. */
export function rankingText(feeds: readonly RankedFeed[], format: Output["format"]): string {
  if (format === "table") return `${"bait  score  items".padEnd(23)}  feed\n${feeds.map(tableLine).join("")}`;
  if (format === "json") return `[\n${feeds.map((feed) => JSON.stringify(feed)).join(",\n")}\n]\n`;
  if (format !== "csv" && format !== "tsv") return feeds.map((feed) => `${JSON.stringify(feed)}\n`).join("");
  const lines = [COLUMNS, ...feeds.map((feed) => COLUMNS.map((name) => csvCell(cellText(feed[name]))))];
  return BYTE_ORDER_MARK + lines.map((cells) => `${cells.join(format === "tsv" ? "\t" : ",")}\r\n`).join("");
}
