import { scramble } from "./random.ts";

/**
 * A map from 32-bit hashes to whole numbers that lives in one Int32Array, as pairs of key and value + 1.
 * A model file stores that array as it is, so opening a model builds nothing.
 */
export type HashIndex = Int32Array;

/** An empty index with room for `count` keys. */
export function emptyIndex(count: number): HashIndex {
  return new Int32Array(2 * 2 ** Math.ceil(Math.log2(count * 1.5 + 2)));
}

function slotOf(index: HashIndex, key: number): number {
  const mask = index.length - 2;
  let slot = scramble(key) & mask;
  while (index[slot + 1] !== 0 && index[slot] !== key) slot = (slot + 2) & mask;
  return slot;
}

/** The value of `key`, or -1. */
export function lookUp(index: HashIndex, key: number): number {
  return index[slotOf(index, key) + 1] - 1;
}

/** Sets the value of `key`, from 0 up. The index must have room. */
export function put(index: HashIndex, key: number, value: number): void {
  const slot = slotOf(index, key);
  index[slot] = key;
  index[slot + 1] = value + 1;
}

/** An index of each key's position in `keys`. */
export function indexOfKeys(keys: ArrayLike<number>, room = keys.length): HashIndex {
  const index = emptyIndex(room);
  for (let at = 0; at < keys.length; at++) put(index, keys[at], at);
  return index;
}
