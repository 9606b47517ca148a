import { type Tensors, vector } from "../../learn/safetensors.ts";
import { convolve } from "../../neural/convolution.ts";
import type { Graph, Value } from "../../neural/graph.ts";
import { normal } from "../../neural/initialisers.ts";
import { relu } from "../../neural/ops/activations.ts";
import { mul } from "../../neural/ops/arithmetic.ts";
import { max } from "../../neural/ops/reductions.ts";
import { moveRows } from "../../neural/ops/rows.ts";

/** So many letters of a word are read. */
const LETTERS = 16;
const LETTER_WIDTH = 16;
const FILTERS = 32;
const LAYERS = 3;

/**
 * The character embedding of each of a batch's distinct words, as [words, 32]. The words stand in one column with a
 * gap between them, which is cleared after each layer, so that a word sees zeros on both sides and no neighbour.
 */
export function spell(graph: Graph, alphabetSize: number): Value {
  const isLetter = graph.input("letters.mask", ["letters", 1]);
  const ids = graph.input("letters.ids", ["letters"], "int32");
  let x = graph.lookup("letters", [alphabetSize + 1, LETTER_WIDTH], ids, normal(1));
  for (let layer = 0; layer < LAYERS; layer++) {
    x = relu(convolve(x, `spelling.${layer}`, FILTERS));
    if (layer < LAYERS - 1) x = mul(x, isLetter);
  }
  const from = graph.input("letters.from", ["words", LETTERS], "int32");
  // After a ReLU, the zeros that pad a short word cannot exceed its own largest value.
  return max(moveRows(x, { from, to: graph.input("letters.to", ["letters"], "int32") }), [1]);
}

/** The inputs of `spell`. `alphabet` numbers code points from 0; all other letters share the next number. */
export function spellingInputs(words: readonly string[], alphabet: ReadonlyMap<number, number>): Tensors {
  const room = words.length * (LETTERS + 1);
  const [ids, to, mask] = [new Int32Array(room).fill(-1), new Int32Array(room).fill(-1), new Float32Array(room)];
  const from = new Int32Array(words.length * LETTERS).fill(-1);
  let end = 0;
  words.forEach((word, row) => {
    for (let at = 0, place = row * LETTERS; at < word.length && place < (row + 1) * LETTERS; at++, place++) {
      const code = word.codePointAt(at) as number;
      if (code > 0xffff) at++;
      ids[end] = alphabet.get(code) ?? alphabet.size;
      mask[end] = 1;
      to[end] = place;
      from[place] = end++;
    }
    end++;
  });
  return {
    "letters.ids": vector(ids.subarray(0, end)),
    "letters.mask": { shape: [end, 1], data: mask.subarray(0, end) },
    "letters.from": { shape: [words.length, LETTERS], data: from },
    "letters.to": vector(to.subarray(0, end)),
  };
}
