import { CR, LF } from "./bytes.ts";
import type { Framer } from "./cut.ts";

/** The place of the first line end from `start` on, or the length. */
export function lineEnd(bytes: Uint8Array, start: number): number {
  for (let at = start; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte <= CR && (byte === LF || byte === CR)) return at;
  }
  return bytes.length;
}

/** Whether a line is the fence that surrounds data copied from a chat or a README. */
export function isFence(bytes: Uint8Array, start: number, end: number): boolean {
  return (
    bytes[start] === 0x60 && end - start < 16 && /^```\w*\s*$/.test(String.fromCharCode(...bytes.subarray(start, end)))
  );
}

/** Whether a line holds no record: only spaces, or a fence. */
export function isFiller(bytes: Uint8Array, start: number, end: number): boolean {
  for (let at = start; at < end; at++) if (bytes[at] > 0x20) return isFence(bytes, start, end);
  return true;
}

/** A record a line. Plain text keeps its blank lines, so that line N is row N. */
export function lineFramer(keepBlank: boolean): Framer {
  return {
    lines: 0,
    end: lineEnd,
    blank: keepBlank ? () => false : isFiller,
    skipper: () => (block) => lineEnd(block, 0),
  };
}
