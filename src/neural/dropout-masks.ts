import { type Random, scramble } from "../learn/random.ts";

/** How many places in the pool a mask can start at. */
const STARTS = 2 ** 18;

const pools = new Map<number, Float32Array>();

/**
 * `length` factors, each 0 with probability `rate` and otherwise 1 / (1 - rate). They are a random window on one
 * fixed pool, which costs nothing for each step; ONNX Runtime's own generator is slow and cannot be resumed.
 */
export function dropoutMask(length: number, rate: number, random: Random): Float32Array {
  let pool = pools.get(rate);
  if (!pool || pool.length < STARTS + length) {
    pool = new Float32Array(STARTS + 2 * length);
    for (let at = 0; at < pool.length; at++) pool[at] = (scramble(at + 1) >>> 0) / 2 ** 32 < rate ? 0 : 1 / (1 - rate);
    pools.set(rate, pool);
  }
  const start = Math.floor(random() * STARTS);
  return pool.subarray(start, start + length);
}
