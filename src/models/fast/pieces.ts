import { indexOfKeys, lookUp } from "../../learn/hash-index.ts";
import { HASH_START, hashStep, hashText } from "../../text/hash.ts";
import type { Split } from "./split.ts";

/** The first pieces of every vocabulary. No text is split into these names, because brackets stand alone. */
export const MARKERS = ["[CLS]", "[SEP]", "[UNK]"];
const [START, END, UNKNOWN] = [0, 1, 2];

/** Room for the words that models read, with their signs. */
export const MOST_PIECES = 200;
const LONGEST_PIECE = 18;
const CONTINUED = hashText("##");

/** The hash of a piece as WordPiece writes it: one that goes on from another starts with `##`. */
export const pieceHash = (piece: string): number => hashText(piece);

/**
 * Returns a function that writes a text's pieces, between the start and end markers, into `ids`, and returns how many
 * there are. A word that is not in the vocabulary is cut into the longest pieces that are.
 */
export function pieceFinder(vocabulary: Int32Array): (text: string, split: Split, ids: Int32Array) => number {
  const index = indexOfKeys(vocabulary);
  const prefixes = new Int32Array(LONGEST_PIECE);

  function cutWord(text: string, start: number, end: number, ids: Int32Array, first: number): number {
    let count = first;
    for (let from = start; from < end && count < MOST_PIECES - 1;) {
      let length = Math.min(LONGEST_PIECE, end - from);
      let hash = count === first ? HASH_START : CONTINUED;
      for (let at = 0; at < length; at++) {
        hash = hashStep(hash, text.charCodeAt(from + at));
        prefixes[at] = hash;
      }
      for (; length > 0; length--) {
        ids[count] = lookUp(index, prefixes[length - 1]);
        if (ids[count] >= 0) break;
      }
      // A letter that no piece starts with is passed over.
      if (length > 0) count++;
      from += length || 1;
    }
    if (count === first) ids[count++] = UNKNOWN;
    return count;
  }

  return (text, { count: words, hashes, bounds }, ids) => {
    let count = 0;
    ids[count++] = START;
    for (let word = 0; word < words && count < MOST_PIECES - 1; word++) {
      const id = lookUp(index, hashes[word]);
      if (id >= 0) ids[count++] = id;
      else count = cutWord(text, bounds[2 * word], bounds[2 * word + 1], ids, count);
    }
    ids[count++] = END;
    return count;
  };
}
