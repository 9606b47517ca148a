/** A headline, with its article and pictures when there are any. */
export interface Post {
  /** What is judged. Without it, `title` is. */
  text?: string | null;
  title?: string | null;
  description?: string | null;
  keywords?: string | readonly string[] | null;
  paragraphs?: string | readonly string[] | null;
  captions?: string | readonly string[] | null;
  /** Encoded pictures (JPEG, PNG, WebP…) as bytes, never paths. */
  pictures?: readonly Uint8Array[] | null;
}

/** A post, or a bare headline. */
export type PostInput = Post | string;

/** What people made of a post. */
export interface Label {
  /** The mean judgement, from 0 to 1. Data that has only classes gives 0 or 1. */
  mean: number;
  clickbait: boolean;
  /** Each judge's answer, from 0 to 1, where the data has them. */
  judgements?: readonly number[];
}

/** A labelled post, to train or measure on. */
export interface Example {
  id: string;
  post: Post;
  label: Label;
  /** Pictures that the record names but that could not be had, each with the cause. */
  missingPictures?: readonly string[];
}
