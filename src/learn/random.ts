/** A seeded source of numbers in [0, 1). */
export type Random = () => number;

/** MurmurHash3's finaliser: each bit of the input moves every bit of the 32-bit result. */
export function scramble(value: number): number {
  let mixed = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return mixed ^ (mixed >>> 16);
}

/** A Weyl sequence put through `scramble`. */
export function seeded(seed: number): Random {
  const state = Int32Array.of(scramble(seed + 1));
  return () => {
    state[0] += 0x9e3779b9 | 0;
    return (scramble(state[0]) >>> 0) / 2 ** 32;
  };
}

/** A draw from the standard normal distribution. */
export function gaussian(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

/** Shuffles `items` in place and returns them. */
export function shuffle<T extends { length: number; [index: number]: unknown }>(items: T, random: Random): T {
  for (let last = items.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    const item = items[last];
    items[last] = items[other];
    items[other] = item;
  }
  return items;
}

/** The numbers from 0 to `count - 1`. */
export function range(count: number): Int32Array {
  const numbers = new Int32Array(count);
  for (let at = 0; at < count; at++) numbers[at] = at;
  return numbers;
}
