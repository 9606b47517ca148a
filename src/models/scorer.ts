import type { CleanPost, Reading } from "./clean-post.ts";

/** Raw outputs, one of each a post. The judge clips and rounds them. */
export interface Predictions {
  scores: ArrayLike<number>;
  disagreements?: ArrayLike<number>;
}

/** What every kind of model provides. Threshold, abstention and explanation are the judge's, not its own. */
export interface Scorer {
  readonly reads: Reading;
  /** Takes any number of posts, even none or empty ones. A post's outputs never depend on its neighbours. */
  predict(posts: readonly CleanPost[]): Predictions | Promise<Predictions>;
  close?(): Promise<void>;
}

export interface ScorerOptions {
  /** Threads for one call of `predict`. */
  threads: number;
}
