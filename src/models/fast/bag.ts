import { indexOfKeys, lookUp } from "../../learn/hash-index.ts";
import { scramble } from "../../learn/random.ts";
import type { Tensors } from "../../learn/safetensors.ts";
import { hashStep, hashText } from "../../text/hash.ts";
import { tensorData } from "../model-file.ts";
import type { Split } from "./split.ts";

export type FeatureKind = "word" | "pair" | "letters" | "length";

const LONGEST_LETTERS = 5;
const EDGE = 1;

/** Visits the hash of each word, of each pair of neighbours and, with `letters`, of each run of 2 to 5 characters. */
export function eachFeature(
  text: string,
  { count, hashes }: Split,
  letters: boolean,
  visit: (hash: number, kind: FeatureKind) => void,
): void {
  for (let word = 0; word <= count; word++) {
    visit(hashStep(scramble(word > 0 ? hashes[word - 1] : EDGE), word < count ? hashes[word] : EDGE), "pair");
    if (word === count) break;
    visit(hashes[word], "word");
  }
  for (let from = -1; letters && from < text.length; from++) {
    let hash = hashStep(EDGE, from < 0 ? EDGE : text.charCodeAt(from));
    for (let at = from + 1; at <= text.length && at < from + LONGEST_LETTERS; at++) {
      hash = hashStep(hash, at < text.length ? text.charCodeAt(at) : EDGE);
      visit(hash, "letters");
    }
  }
  visit(scramble(Math.round(3 * Math.log2(count + 1))), "length");
}

/** The feature that only this exact text has. Adapting a model uses it to make a correction stick. */
export const wholeText = (text: string): number => hashText(text, EDGE);

/** What a text's summed features are multiplied by, so that long texts do not get extreme scores. */
export const bagScale = ({ count }: Split): number => 1 / Math.sqrt(count + 1);

/** The part of a model that is a weight for each feature. Returns its share of a text's logit. */
export function openBag(tensors: Tensors, letters: boolean): (text: string, split: Split) => number {
  const index = indexOfKeys(tensorData(tensors, "bag.features", Int32Array));
  const weights = tensorData(tensors, "bag.weights", Float32Array);
  const sum = new Float64Array(1);
  const add = (hash: number) => {
    const at = lookUp(index, hash);
    if (at >= 0) sum[0] += weights[at];
  };
  return (text, split) => {
    sum[0] = 0;
    eachFeature(text, split, letters, add);
    add(wholeText(text));
    return sum[0] * bagScale(split);
  };
}
