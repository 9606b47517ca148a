/** The verdict on a post that could be judged. */
export interface Scored {
  /** The judgement that people would give on average, from 0 (not clickbait) to 1 (heavily), to four decimals. */
  score: number;
  /** Whether `score` reaches the threshold. */
  clickbait: boolean;
  /** The judges' expected standard deviation, from models that predict it. */
  disagreement?: number;
  /** The model's name and a checksum of its exact weights. */
  model: string;
  reason?: undefined;
}

/** The verdict on a post that could not be judged. */
export interface Declined {
  score: null;
  clickbait?: undefined;
  /** `empty`: it has no words. `language`: it is not in the model's language. `unreadable`: see `detail`. */
  reason: "empty" | "language" | "unreadable";
  detail?: string;
}

export type Verdict = Scored | Declined;

/** A word of the judged text: `text` is `input.slice(start, end)`. */
export interface Word {
  text: string;
  start: number;
  end: number;
  /** How much lower the score is without this word: a positive effect raises the score. */
  effect: number;
}

/** A verdict with the words that cause it, in reading order. A declined post has none. */
export type Explanation = Verdict & { words: Word[] };
