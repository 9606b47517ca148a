import type { Reading } from "../clean-post.ts";

/** What can be switched off. With none of these, the network is a plain BiLSTM over the post's words. */
export const PARTS = ["characters", "attention", "title", "text-siamese", "visual-siamese"] as const;

export type Part = (typeof PARTS)[number];

export interface HybridSettings {
  parts: readonly Part[];
  /** So many tokens of the text, and of the title, are read. */
  tokens: number;
  /** The size of each direction of a BiLSTM. */
  units: number;
  /** The letters that have a vector of their own. */
  alphabet: string;
  /** The backbone that made the picture features in training. */
  pictures?: { width: number; checksum: string };
}

/** The size of a paragraph vector, and of a picture's once it has passed its dense layer. */
export const PARAGRAPH_WIDTH = 300;
export const DESCRIPTION_TOKENS = 50;
/** The first of these that can be decoded is the post's picture. */
const PICTURES = 4;

export function usesDescription(parts: readonly Part[]): boolean {
  return parts.includes("text-siamese") || parts.includes("visual-siamese");
}

export function readingOf({ parts, tokens }: Pick<HybridSettings, "parts" | "tokens">): Reading {
  return {
    ...(parts.includes("title") && { title: tokens }),
    ...(usesDescription(parts) && { description: DESCRIPTION_TOKENS, paragraphs: DESCRIPTION_TOKENS }),
    ...(parts.includes("visual-siamese") && { pictures: PICTURES }),
  };
}
