import type { CleanPost } from "../clean-post.ts";
import type { Stemming } from "./stems.ts";

/** The paper's seven views of a post, in its order and with its names for them. */
export const VIEW_NAMES = {
  post: "postText",
  keywords: "targetKeywords",
  description: "targetDescription",
  captions: "targetCaptions",
  paragraphs: "targetParagraphs",
  title: "targetTitle",
  all: "all concatenated",
} as const;

export type View = keyof typeof VIEW_NAMES;
export type Views = Record<View, Int32Array>;

const NOTHING = new Int32Array(0);

/** The post and the title are too short to fill a vocabulary, so they use that of all the text. */
export const vocabularyOf = (view: View): View => (view === "post" || view === "title" ? "all" : view);

/** The stems of each view of a post. */
export function viewsOf(clean: CleanPost, stems: Stemming): Views {
  const of = (field: string | readonly string[]) =>
    field.length === 0 ? NOTHING : stems(typeof field === "string" ? [field] : field);
  const fields = [clean.text, clean.captions, clean.description, clean.paragraphs, clean.title].map(of);
  const [post, captions, description, paragraphs, title] = fields;
  const length = fields.reduce((sum, field) => sum + field.length, 0);
  const all = length === post.length ? post : new Int32Array(length);
  let at = 0;
  for (const field of all === post ? [] : fields) {
    all.set(field, at);
    at += field.length;
  }
  return { post, keywords: of(clean.keywords), description, captions, paragraphs, title, all };
}

/**
 * The stack's inputs besides the linear models: how much there is to the article and to the post.
 * They tell it what each view's output is worth.
 */
export function sizesOf({ all, post }: Pick<Views, "all" | "post">): [article: number, post: number] {
  return [Math.log1p(all.length - post.length), Math.log1p(post.length)];
}
