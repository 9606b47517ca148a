import { CR, LF } from "./bytes.ts";
import type { Framer } from "./cut.ts";
import { isFiller } from "./lines.ts";

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const COMMA = 0x2c;

/** Follows brackets and strings through any number of blocks, to the first separator outside all of them. */
class Nesting {
  lines = 0;
  private open = 0;
  private quoted = false;
  private escaped = false;

  find(bytes: Uint8Array, start: number): number {
    for (let at = start; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === LF || byte === CR) {
        if (this.open === 0) return at;
        if (byte === LF || bytes[at + 1] !== LF) this.lines++;
        // No string holds a line end, so a missing quote spoils only its own record.
        this.quoted = this.escaped = false;
      } else if (this.escaped) this.escaped = false;
      else if (byte === QUOTE) this.quoted = !this.quoted;
      else if (this.quoted) this.escaped = byte === BACKSLASH;
      else if (byte === 0x7b || byte === 0x5b) this.open++;
      else if (this.open === 0 && (byte === COMMA || byte === 0x5d)) return at;
      else if (this.open > 0 && (byte === 0x7d || byte === 0x5d)) this.open--;
    }
    return bytes.length;
  }
}

/** Finds the items of a JSON array, so that one of any size streams and a broken item costs one row. */
export class JsonArrayFramer implements Framer {
  lines = 0;
  /** Whether the last array to open has closed. A file cut between items shows nothing else. */
  closed = true;

  end(bytes: Uint8Array, start: number): number {
    this.lines = 0;
    if (this.closed && bytes[start] <= 0x20) return start;
    if (this.closed && bytes[start] === 0x5b) {
      this.closed = false;
      return start;
    }
    const nesting = new Nesting();
    const end = nesting.find(bytes, start);
    this.lines = nesting.lines;
    this.closed ||= bytes[end] === 0x5d;
    return end;
  }

  blank = isFiller;

  skipper(): (block: Uint8Array) => number {
    const nesting = new Nesting();
    return (block) => {
      const end = nesting.find(block, 0);
      this.closed ||= block[end] === 0x5d;
      return end;
    };
  }
}
