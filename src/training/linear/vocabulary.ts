import { emptyIndex, indexOfKeys, lookUp, put } from "../../learn/hash-index.ts";
import { range } from "../../learn/random.ts";
import { extendGram, gramFinder, LONGEST_GRAM } from "../../models/linear/n-grams.ts";

export interface Vocabulary {
  grams: Int32Array;
  find(stems: Int32Array): Int32Array;
  /** The stems of the n-gram in a column. */
  stemsOf(column: number): Int32Array;
}

/** An upper bound on each n-gram's count, in one byte a slot. It spares counting the millions that are seen once. */
const SKETCH_BITS = 23;

/** The paper keeps n-grams that 10 of its 22,000 posts have. With few posts that would leave none. */
export const fewestPosts = (posts: number): number => Math.max(2, Math.min(10, Math.round(posts / 1000)));

const slotOf = (gram: number) => Math.imul(gram, 0x9e3779b1) >>> (32 - SKETCH_BITS);

function addToSketch(sketch: Uint8ClampedArray, stems: Int32Array): void {
  for (let start = 0; start < stems.length; start++) {
    let gram = stems[start];
    sketch[slotOf(gram)]++;
    for (let end = start + 1; end < stems.length && end < start + LONGEST_GRAM; end++) {
      gram = extendGram(gram, stems[end]);
      sketch[slotOf(gram)]++;
    }
  }
}

/** The 1- to 3-grams that at least `fewest` of the texts have, the commonest first. */
export function buildVocabulary(texts: readonly Int32Array[], fewest = fewestPosts(texts.length)): Vocabulary {
  const sketch = new Uint8ClampedArray(1 << SKETCH_BITS);
  for (const stems of texts) addToSketch(sketch, stems);

  const grams: number[] = [];
  /** Where each was first seen: the text, the start and the end. */
  const places: number[] = [];
  /** For each, how many texts have it, then the last of them. */
  const tallies: number[] = [];
  let room = 1024;
  let index = emptyIndex(room);
  function add(gram: number, ...place: number[]): void {
    put(index, gram, grams.push(gram) - 1);
    places.push(...place);
    tallies.push(1, place[0]);
    if (grams.length < room) return;
    room *= 2;
    index = indexOfKeys(grams, room);
  }
  texts.forEach((stems, text) => {
    for (let start = 0; start < stems.length; start++) {
      for (let last = start, gram = stems[start]; ; gram = extendGram(gram, stems[last])) {
        const known = lookUp(index, gram);
        if (known < 0) {
          if (sketch[slotOf(gram)] < fewest) break;
          add(gram, text, start, last + 1);
        } else if (tallies[2 * known + 1] !== text) {
          tallies[2 * known]++;
          tallies[2 * known + 1] = text;
        }
        if (++last === stems.length || last === start + LONGEST_GRAM) break;
      }
    }
  });

  const kept = range(grams.length)
    .filter((at) => tallies[2 * at] >= fewest)
    .sort((a, b) => tallies[2 * b] - tallies[2 * a] || a - b);
  const vocabulary = kept.map((at) => grams[at]);
  return {
    grams: vocabulary,
    find: gramFinder(vocabulary),
    stemsOf(column) {
      const [text, start, end] = places.slice(3 * kept[column], 3 * kept[column] + 3);
      return texts[text].subarray(start, end);
    },
  };
}
