import type { Row } from "../formats/row.ts";
import { headlineOf } from "../formats/writers/writer.ts";
import type { PostInput } from "../post.ts";
import type { Verdict } from "../verdict.ts";

export const BINS = 20;

/** One of the highest-scoring rows. */
export interface Worst {
  id: string;
  score: number;
  headline: string;
  url?: string;
  post: PostInput;
}

/** What became of some rows, in a size that does not grow with their number. */
export interface Tally {
  rows: number;
  scored: number;
  clickbait: number;
  /** The scores' sum, in ten-thousandths so that it is exact. */
  total: number;
  declined: { empty: number; language: number; unreadable: number };
  /** How many scores fall in each twentieth of the scale. */
  histogram: number[];
  worst: Worst[];
  firstProblem?: string;
  missingPictures: number;
  firstMissingPicture?: string;
}

export function emptyTally(): Tally {
  const declined = { empty: 0, language: 0, unreadable: 0 };
  return {
    rows: 0,
    scored: 0,
    clickbait: 0,
    total: 0,
    declined,
    histogram: new Array(BINS).fill(0),
    worst: [],
    missingPictures: 0,
  };
}

const highest = (rows: Worst[], keep: number) => rows.sort((a, b) => b.score - a.score).slice(0, keep);

/** Counts rows' verdicts, and keeps the `keep` highest. */
export function tallyOf(rows: readonly Row[], verdicts: readonly Verdict[], keep = 0): Tally {
  const tally = emptyTally();
  tally.rows = rows.length;
  for (let at = 0; at < rows.length; at++) {
    const { id, post, url, missingPictures } = rows[at];
    const verdict = verdicts[at];
    tally.missingPictures += missingPictures?.length ?? 0;
    tally.firstMissingPicture ??= missingPictures?.[0];
    if (verdict.score === null) {
      tally.declined[verdict.reason]++;
      tally.firstProblem ??= verdict.detail;
      continue;
    }
    const steps = Math.round(verdict.score * 1e4);
    tally.scored++;
    tally.total += steps;
    tally.histogram[Math.min(BINS - 1, Math.floor((steps * BINS) / 1e4))]++;
    if (verdict.clickbait) tally.clickbait++;
    if (keep > 0) tally.worst.push({ id, score: verdict.score, headline: headlineOf(rows[at]), url, post });
  }
  tally.worst = highest(tally.worst, keep);
  return tally;
}

/** Adds `more`, which came later, to `tally`. */
export function addTally(tally: Tally, more: Tally, keep = 0): Tally {
  for (const count of ["rows", "scored", "clickbait", "total", "missingPictures"] as const) tally[count] += more[count];
  for (const reason of ["empty", "language", "unreadable"] as const) tally.declined[reason] += more.declined[reason];
  for (let bin = 0; bin < BINS; bin++) tally.histogram[bin] += more.histogram[bin];
  tally.firstProblem ??= more.firstProblem;
  tally.firstMissingPicture ??= more.firstMissingPicture;
  tally.worst = highest([...tally.worst, ...more.worst], keep);
  return tally;
}
