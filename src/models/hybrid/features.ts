import { Doc2Vec } from "../../learn/doc2vec.ts";
import { range } from "../../learn/random.ts";
import type { Tensors } from "../../learn/safetensors.ts";
import { gatherRows, scalesName } from "../../neural/tables.ts";
import type { CleanPost } from "../clean-post.ts";
import { tensorData } from "../model-file.ts";
import { DESCRIPTION_TOKENS, type HybridSettings, PARAGRAPH_WIDTH, usesDescription } from "./settings.ts";
import { standardise } from "./standardise.ts";
import { tokenise, vectorKey } from "./tokens.ts";
import { wordIds } from "./word-table.ts";

/** What the network reads of one post. It sees zeros in place of a missing vector. */
export interface Features {
  text: readonly string[];
  title: readonly string[];
  /** The text's paragraph vector, when there is a description to compare it with. */
  post?: Float32Array;
  description?: Float32Array;
  picture?: Float32Array;
}

/** The article's description, or else its opening. */
export function descriptionOf({ description, paragraphs }: CleanPost): string {
  return description || paragraphs.join(" ");
}

/** The words of a text that its paragraph vector stands for. */
export function paragraphWords(text: string): string[] {
  return tokenise(text, DESCRIPTION_TOKENS).map(vectorKey);
}

function paragraphVectors(tensors: Tensors): (text: string) => Float32Array {
  const ids = wordIds(tensors, "doc2vec");
  const outputs = gatherRows(tensors.doc2vec, range(ids.size), tensors[scalesName("doc2vec")]);
  const model = new Doc2Vec(outputs, tensorData(tensors, "doc2vec.counts", Uint32Array), PARAGRAPH_WIDTH);
  const mean = tensorData(tensors, "doc2vec.mean", Float32Array);
  return (text) => {
    const known = paragraphWords(text).map((word) => ids.get(word));
    return standardise(model.infer(known.filter((id) => id !== undefined)), mean);
  };
}

/** Makes the function that gives a post's features, from the post and the backbone's output for its picture. */
export function featureMaker({ parts, tokens }: Pick<HybridSettings, "parts" | "tokens">, tensors: Tensors) {
  const embed = usesDescription(parts) ? paragraphVectors(tensors) : undefined;
  // An explanation scores one article many times in a row.
  let last = { text: "", vector: new Float32Array() as Float32Array };
  return (post: CleanPost, seen?: Float32Array): Features => {
    const picture = seen && standardise(seen, tensorData(tensors, "picture.mean", Float32Array));
    const features = { text: tokenise(post.text, tokens), title: tokenise(post.title, tokens), picture };
    const text = descriptionOf(post);
    if (!embed || !text) return features;
    if (text !== last.text) last = { text, vector: embed(text) };
    return { ...features, description: last.vector, post: embed(post.text) };
  };
}
