import { indexOfKeys, lookUp } from "../../learn/hash-index.ts";
import { scramble } from "../../learn/random.ts";
import { hashStep } from "../../text/hash.ts";

export const LONGEST_GRAM = 3;

/** The hash of an n-gram with one more stem at its end. A single stem is its own hash. */
export const extendGram = (gram: number, stem: number): number => hashStep(scramble(gram), stem);

/** Returns a function that lists, once each, the positions in `vocabulary` of a text's 1- to 3-grams. */
export function gramFinder(vocabulary: Int32Array): (stems: Int32Array) => Int32Array {
  const index = indexOfKeys(vocabulary);
  const seen = new Uint8Array(vocabulary.length);
  const found = new Int32Array(vocabulary.length);
  return (stems) => {
    let count = 0;
    for (let start = 0; start < stems.length; start++) {
      const end = Math.min(stems.length, start + LONGEST_GRAM);
      for (let last = start, gram = stems[start]; ; gram = extendGram(gram, stems[last])) {
        const column = lookUp(index, gram);
        // An n-gram is never commoner than its beginning, so nothing longer can be in the vocabulary either.
        if (column < 0) break;
        if (!seen[column]) found[count++] = column;
        seen[column] = 1;
        if (++last === end) break;
      }
    }
    for (let at = 0; at < count; at++) seen[found[at]] = 0;
    return found.slice(0, count);
  };
}
