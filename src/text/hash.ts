/** Where a running hash starts. */
export const HASH_START = 0x811c9dc5 | 0;

/** One step of 32-bit FNV-1a: takes in a character's code, or any other integer. */
export function hashStep(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

/** A signed 32-bit hash of a text. Model files hold these, so it must never change. */
export function hashText(text: string, start = HASH_START): number {
  let hash = start;
  for (let at = 0; at < text.length; at++) hash = hashStep(hash, text.charCodeAt(at));
  return hash;
}

/** A 53-bit hash, for telling millions of texts apart. */
export function fingerprint(text: string): number {
  let second = text.length;
  for (let at = 0; at < text.length; at++) {
    second = Math.imul(second ^ text.charCodeAt(at), 0x5bd1e995);
    second ^= second >>> 15;
  }
  return (second >>> 11) * 2 ** 32 + (hashText(text) >>> 0);
}
