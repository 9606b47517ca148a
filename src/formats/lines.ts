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

export function onlySpace(bytes: Uint8Array, start: number, end: number): boolean {
  for (let at = start; at < end; at++) if (bytes[at] > 0x20) return false;
  return true;
}

/** A record a line. Plain text keeps its blank lines, so that line N is row N. */
export function lineFramer(keepBlank: boolean): Framer {
  return {
    lines: 0,
    end: lineEnd,
    blank: keepBlank ? () => false : onlySpace,
    skipper: () => (block) => lineEnd(block, 0),
  };
}
