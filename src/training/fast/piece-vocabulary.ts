import { BaitmeterError } from "../../error.ts";
import { MARKERS, MOST_PIECES, pieceFinder, pieceHash } from "../../models/fast/pieces.ts";
import { emptySplit, splitText } from "../../models/fast/split.ts";

/** A word that the base would cut up gets a piece of its own if it is this share of all the words. */
const OWN_PIECE_RATE = 5e-6;

/** Each text's pieces, markers included, as positions in `pieces`. */
export function piecesOf(texts: readonly string[], pieces: readonly string[]): Int32Array[] {
  const find = pieceFinder(Int32Array.from(pieces, pieceHash));
  const [split, ids] = [emptySplit(), new Int32Array(MOST_PIECES)];
  return texts.map((text) => ids.slice(0, find(text, splitText(text, split), ids)));
}

function commonWords(texts: readonly string[]): string[] {
  const counts = new Map<string, number>();
  const split = emptySplit();
  let total = 0;
  for (const text of texts) {
    const { count, bounds } = splitText(text, split);
    total += count;
    for (let at = 0; at < count; at++) {
      const word = text.slice(bounds[2 * at], bounds[2 * at + 1]);
      counts.set(word, (counts.get(word) ?? 0) + 1);
    }
  }
  return [...counts.keys()].filter((word) => (counts.get(word) ?? 0) >= Math.max(5, OWN_PIECE_RATE * total));
}

/** The markers, then the `size` pieces that the texts use most, of a base's WordPieces and the texts' common words. */
export function pieceVocabulary(texts: readonly string[], basePieces: readonly string[], size: number): string[] {
  if (!basePieces.some((piece) => piece.startsWith("##"))) {
    throw new BaitmeterError("That base does not split words into WordPieces: name one of the BERT family.");
  }
  const all = [...new Set([...MARKERS, ...basePieces, ...commonWords(texts)])];
  // Single letters and digits are what a new word is spelt with when nothing longer fits.
  const counts = all.map((piece, at) => (at < MARKERS.length || /^(?:##)?[a-z\d]$/.test(piece) ? Number.MAX_VALUE : 0));
  for (const ids of piecesOf(texts, all)) for (const id of ids) counts[id]++;
  const ranked = all.map((_, at) => at).sort((a, b) => counts[b] - counts[a]);
  return ranked.slice(0, size).map((at) => all[at]);
}
