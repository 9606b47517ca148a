import type { Post } from "../post.ts";
import { normalise } from "../text/normalise.ts";
import { CHARACTERS_A_WORD, countWords, firstWords } from "../text/words.ts";

/** A post as models see it: normalised and cut to length. What is missing, or not read, is empty. */
export interface CleanPost {
  text: string;
  title: string;
  description: string;
  keywords: string;
  paragraphs: readonly string[];
  captions: readonly string[];
  pictures: readonly Uint8Array[];
}

/** What a model reads besides the text: so many words of each field, and so many pictures. */
export type Reading = Partial<Record<Exclude<keyof CleanPost, "text">, number>>;

/** Every model reads this many words of the judged text. */
export const TEXT_WORDS = 100;
export const MOST_CHARACTERS = TEXT_WORDS * CHARACTERS_A_WORD;

const NONE: readonly never[] = [];

function cleanText(value: Post["keywords"], words = 0): string {
  if (!value || words === 0) return "";
  return firstWords(normalise(typeof value === "string" ? value : value.join(", ")), words);
}

function cleanList(value: Post["paragraphs"], words = 0): readonly string[] {
  if (!value || words === 0) return NONE;
  const parts: string[] = [];
  let left = words;
  for (const raw of typeof value === "string" ? value.split("\n") : value) {
    const part = cleanText(raw, left);
    if (part) parts.push(part);
    left -= countWords(part);
    if (left === 0) break;
  }
  return parts;
}

/** The raw text that a verdict on this post is about: its own, or else its article's title. */
export function judgedText(post: Post): string {
  return post.title && !cleanText(post.text, 1) ? post.title : (post.text ?? "");
}

/** A bare headline, from text that is already normalised. */
export function barePost(text: string): CleanPost {
  return { text, title: "", description: "", keywords: "", paragraphs: NONE, captions: NONE, pictures: NONE };
}

export function cleanPost(post: Post | string, reads: Reading): CleanPost {
  if (typeof post === "string") return barePost(cleanText(post, TEXT_WORDS));
  const text = cleanText(post.text, TEXT_WORDS);
  return {
    text: text || cleanText(post.title, TEXT_WORDS),
    // A title that stands in for the text is a headline like any other, not evidence of an article.
    title: text && cleanText(post.title, reads.title),
    description: cleanText(post.description, reads.description),
    keywords: cleanText(post.keywords, reads.keywords),
    paragraphs: cleanList(post.paragraphs, reads.paragraphs),
    captions: cleanList(post.captions, reads.captions),
    pictures: (reads.pictures && post.pictures?.slice(0, reads.pictures)) || NONE,
  };
}
