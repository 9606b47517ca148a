import type { Tensors } from "../../learn/safetensors.ts";
import { tensorData } from "../model-file.ts";
import { MOST_PIECES, pieceFinder } from "./pieces.ts";
import type { Split } from "./split.ts";

/**
 * A convolution over three neighbouring pieces, with each filter's largest sum kept. It multiplies nothing: the file
 * holds what each piece adds to each filter as the left, middle or right one (its taps), in four bits.
 */
export const TAPS = 3;
export const TOP_LEVEL = 15;
/** Filters in one 32-bit word. */
export const LANES = 8;

/** A filter's largest sum of levels, as the feature that the head weighs. */
export const pooledFeature = (levels: number): number => (levels * 2) / TOP_LEVEL - TAPS - 1;

/** The features that follow the filters': two of the number of pieces. */
export const lengthFeatures = (pieces: number): [number, number] => [Math.log(pieces + 1) - 2.5, 4 / (pieces + 1)];

const NIBBLES = 0x0f0f0f0f;
const TOP_BITS = 0x40404040;

/** The larger of each of four bytes, all below 64. */
function largerBytes(a: number, b: number): number {
  const aWins = ((a | TOP_BITS) - b) & TOP_BITS;
  return b ^ ((a ^ b) & (aWins - (aWins >> 6)));
}

/** Returns a function that writes a text's features at the start of `features`. */
export function openConvolution(tensors: Tensors, features: Float32Array): (text: string, split: Split) => void {
  const find = pieceFinder(tensorData(tensors, "pieces", Int32Array));
  const taps = tensorData(tensors, "taps", Int32Array);
  const words = tensors.taps.shape[2];
  const rows = new Int32Array(MOST_PIECES);
  const pooled = Float32Array.from({ length: TAPS * TOP_LEVEL + 1 }, (_, levels) => pooledFeature(levels));
  const lengths = Float32Array.from(Array.from(rows, (_, pieces) => lengthFeatures(pieces)).flat());

  return (text, split) => {
    const count = find(text, split, rows);
    for (let at = 0; at < count; at++) rows[at] *= TAPS * words;
    for (let word = 0; word < words; word++) {
      // JavaScript has no SIMD, but one integer can add and compare four bytes at once.
      let even = 0;
      let odd = 0;
      let before = rows[0];
      let here = rows[1];
      for (let at = 2; at < count; at++) {
        const after = rows[at];
        const left = taps[(before + word) | 0];
        const middle = taps[(here + words + word) | 0];
        const right = taps[(after + 2 * words + word) | 0];
        even = largerBytes(even, ((left & NIBBLES) + (middle & NIBBLES) + (right & NIBBLES)) | 0);
        odd = largerBytes(odd, (((left >> 4) & NIBBLES) + ((middle >> 4) & NIBBLES) + ((right >> 4) & NIBBLES)) | 0);
        before = here;
        here = after;
      }
      for (let byte = 0; byte < 4; byte++) {
        features[word * LANES + 2 * byte] = pooled[(even >> (8 * byte)) & 63];
        features[word * LANES + 2 * byte + 1] = pooled[(odd >> (8 * byte)) & 63];
      }
    }
    features[words * LANES] = lengths[2 * (count - 2)];
    features[words * LANES + 1] = lengths[2 * (count - 2) + 1];
  };
}
