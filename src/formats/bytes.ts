import { BaitmeterError } from "../error.ts";
import { megabytes } from "./limits.ts";

export type Blocks = AsyncIterable<Uint8Array>;

export const LF = 0x0a;
export const CR = 0x0d;

/** The parts as one array. A single part is not copied. */
export function joinBytes(parts: readonly Uint8Array[]): Uint8Array {
  if (parts.length === 1) return parts[0];
  const joined = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

/** The place of the first byte from `start` on that is not ASCII, or the length if there is none. */
export function asciiEnd(bytes: Uint8Array, start = 0): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = start;
  while (at + 4 <= bytes.length && (view.getInt32(at, true) & 0x80808080) === 0) at += 4;
  while (at < bytes.length && bytes[at] < 0x80) at++;
  return at;
}

/** The first items of a stream, up to the one that `enough` accepts, and the whole stream again. */
export async function peek<Item>(
  stream: AsyncIterable<Item>,
  enough: (item: Item) => boolean,
): Promise<[Item[], AsyncIterable<Item>]> {
  const iterator = stream[Symbol.asyncIterator]();
  const seen: Item[] = [];
  for (let next = await iterator.next(); !next.done; next = await iterator.next()) {
    seen.push(next.value);
    if (enough(next.value)) break;
  }
  const waiting = [...seen];
  const again: AsyncIterableIterator<Item> = {
    [Symbol.asyncIterator]: () => again,
    next: async () => (waiting.length > 0 ? { value: waiting.shift() as Item } : iterator.next()),
    return: async () => (await iterator.return?.()) ?? { done: true, value: undefined },
  };
  return [seen, again];
}

/** All of a stream's bytes. Past `limit` it stops reading and throws, calling the input `what`. */
export async function readAll(blocks: Blocks, limit: number, what: string): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const block of blocks) {
    size += block.length;
    if (size > limit) throw new BaitmeterError(`${what} is over the limit of ${megabytes(limit)}.`);
    parts.push(block);
  }
  return joinBytes(parts);
}
