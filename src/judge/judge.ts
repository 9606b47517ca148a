import { BaitmeterError } from "../error.ts";
import { type CleanPost, cleanPost, judgedText, type Reading, TEXT_WORDS } from "../models/clean-post.ts";
import type { ModelFile } from "../models/model-file.ts";
import type { Predictions, Scorer } from "../models/scorer.ts";
import type { PostInput } from "../post.ts";
import { hasWords, type Span, wordSpans } from "../text/words.ts";
import type { Declined, Explanation, Verdict } from "../verdict.ts";
import { languageGate } from "./language.ts";
import { faultOf } from "./post-fault.ts";

export interface JudgeOptions {
  /** The score from which a post is called clickbait. The default is 0.5. */
  threshold?: number;
  /** With `false`, empty posts and those in another language get the model's raw output, not a `reason`. */
  abstain?: boolean;
  /** How many threads a neural model may use. The default is one for each core. */
  threads?: number;
}

/** Turns posts into verdicts, in the same way for every kind of model. */
export interface Judge {
  readonly id: string;
  readonly reads: Reading;
  scoreAll(posts: readonly PostInput[]): Promise<Verdict[]>;
  explainAll(posts: readonly PostInput[]): Promise<Explanation[]>;
  close(): Promise<void>;
}

export const DEFAULT_THRESHOLD = 0.5;

/** Posts cleaned and predicted at a time, which bounds memory however many a caller brings. */
const BATCH = 2048;
/** Explaining scores a post once for each of its words. */
const EXPLAINED_BATCH = 128;

export function checkOptions({ threshold = DEFAULT_THRESHOLD, threads = 1 }: JudgeOptions): void {
  if (typeof threshold !== "number" || !(threshold >= 0 && threshold <= 1)) {
    throw new BaitmeterError(`The threshold must be a number from 0 to 1, not ${JSON.stringify(threshold)}.`);
  }
  if (!Number.isInteger(threads) || threads < 1) {
    throw new BaitmeterError(`The number of threads must be a whole number from 1, not ${JSON.stringify(threads)}.`);
  }
}

const round = (value: number) => Math.round(value * 1e4) / 1e4;

/** A raw output as users see it: from 0 to 1, to four decimals. */
export const finalScore = (raw: number): number => round(Math.min(1, Math.max(0, raw)));

/** Why a model would not score a normalised text, if it would not. */
export function declineReason(text: string, isForeign: (text: string) => boolean): Declined["reason"] | undefined {
  if (!hasWords(text)) return "empty";
  return isForeign(text) ? "language" : undefined;
}

/** A text without a word. It leaves no spare space, which would send normalising the slow way. */
function without(text: string, { start, end }: Span): string {
  if (start === 0) return text.slice(text[end] === " " ? end + 1 : end);
  const spare = text[start - 1] === " " && (text[end] ?? " ") === " ";
  return text.slice(0, spare ? start - 1 : start) + text.slice(end);
}

async function inBatches<Out>(
  posts: readonly PostInput[],
  size: number,
  run: (batch: readonly PostInput[]) => Promise<Out[]>,
): Promise<Out[]> {
  if (posts.length <= size) return run(posts);
  const all: Out[] = [];
  for (let at = 0; at < posts.length; at += size) all.push(...(await run(posts.slice(at, at + size))));
  return all;
}

export function createJudge({ id, tensors }: ModelFile, scorer: Scorer, options: JudgeOptions = {}): Judge {
  checkOptions(options);
  const { threshold = DEFAULT_THRESHOLD, abstain = true } = options;
  const { reads } = scorer;
  const isForeign = languageGate(tensors);

  function prepare(post: PostInput): CleanPost | Declined {
    const detail = faultOf(post);
    if (detail) return { score: null, reason: "unreadable", detail };
    const clean = cleanPost(post, reads);
    const reason = abstain && declineReason(clean.text, isForeign);
    return reason ? { score: null, reason } : clean;
  }

  const scorable = (prepared: readonly (CleanPost | Declined)[]) => prepared.filter((post) => "text" in post);

  function verdictsOf(prepared: readonly (CleanPost | Declined)[], { scores, disagreements }: Predictions): Verdict[] {
    let at = -1;
    return prepared.map((post) => {
      if (!("text" in post)) return post;
      const score = finalScore(scores[++at]);
      const clickbait = score >= threshold;
      return disagreements
        ? { score, clickbait, disagreement: finalScore(disagreements[at]), model: id }
        : { score, clickbait, model: id };
    });
  }

  async function score(posts: readonly PostInput[]): Promise<Verdict[]> {
    const prepared = posts.map(prepare);
    return verdictsOf(prepared, await scorer.predict(scorable(prepared)));
  }

  /** A word's effect is measured, not estimated: the post is scored again without it. */
  async function explain(posts: readonly PostInput[]): Promise<Explanation[]> {
    const prepared = posts.map(prepare);
    const all = scorable(prepared);
    let next = all.length;
    const found = prepared.map((clean, at): { raw: string; spans: Span[] } => {
      if (!("text" in clean)) return { raw: "", spans: [] };
      const post = posts[at];
      const raw = typeof post === "string" ? post : judgedText(post);
      // One word more than is read moves up when a word is taken out; what lies far beyond cannot matter.
      const reach = wordSpans(raw, 2 * TEXT_WORDS);
      const start = reach.length < 2 * TEXT_WORDS ? raw : raw.slice(0, reach[reach.length - 1].end);
      const spans = reach.slice(0, TEXT_WORDS);
      for (const span of spans) all.push({ ...clean, text: cleanPost(without(start, span), {}).text });
      return { raw, spans };
    });
    const prediction = await scorer.predict(all);
    return verdictsOf(prepared, prediction).map((verdict, at) => ({
      ...verdict,
      words: found[at].spans.map(({ start, end }) => ({
        text: found[at].raw.slice(start, end),
        start,
        end,
        effect: round((verdict.score ?? 0) - finalScore(prediction.scores[next++])),
      })),
    }));
  }

  return {
    id,
    reads,
    scoreAll: (posts) => inBatches(posts, BATCH, score),
    explainAll: (posts) => inBatches(posts, EXPLAINED_BATCH, explain),
    close: async () => scorer.close?.(),
  };
}
