import { BaitmeterError } from "../error.ts";
import type { Blocks } from "./bytes.ts";
import { LIMITS, megabytes } from "./limits.ts";

/** Throws if `packed` bytes may not grow to `unpacked`. */
export function checkUnpacking(name: string, packed: number, unpacked: number): void {
  if (unpacked <= Math.max(LIMITS.unpackFreeBytes, packed * LIMITS.unpackRatio)) return;
  throw new BaitmeterError(
    `${name} unpacks to over ${megabytes(LIMITS.unpackFreeBytes)} and over ${LIMITS.unpackRatio} times its size, ` +
      "which is the limit: if you trust it, unpack it first.",
  );
}

/** Passes unpacked blocks on, within the limit. `packed` tells how many bytes have been used to make them. */
export async function* limitUnpacking(name: string, blocks: Blocks, packed: () => number): Blocks {
  const held: Uint8Array[] = [];
  let size = 0;
  for await (const block of blocks) {
    size += block.length;
    checkUnpacking(name, packed(), size);
    held.push(block);
    // What grows too fast is held back, so that refusing it does not wait for millions of rows to be scored.
    if (size <= packed() * LIMITS.unpackRatio) yield* held.splice(0);
  }
  yield* held;
}
