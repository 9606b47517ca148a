import { CR, LF } from "./bytes.ts";
import { countLines, type Framer } from "./cut.ts";
import { LIMITS } from "./limits.ts";
import { isFence, lineEnd } from "./lines.ts";

const QUOTE = 0x22;
const SPACE = 0x20;
const TAB = 0x09;
const UNCLOSED = "a quote opens a cell and nothing closes it";

/** The delimiter of a table that has one column, where a comma is only a comma. */
export const NO_DELIMITER = "\n";

/** The place of the quote that closes the cell opened at `open`, or -1. */
function closingQuote(bytes: Uint8Array, open: number): number {
  let close = bytes.indexOf(QUOTE, open + 1);
  while (close >= 0 && bytes[close + 1] === QUOTE) close = bytes.indexOf(QUOTE, close + 2);
  return close;
}

/**
 * Finds rows as RFC 4180 has them, with any line ends. Quotes that do not wrap a whole cell are its own text, and a
 * quote that is never closed costs one row, not the rest of the file.
 */
export class CsvFramer implements Framer {
  lines = 0;
  problem?: string;
  private readonly delimiter: number;
  private readonly columns: number;

  constructor(delimiter: string, columns: number) {
    this.columns = columns;
    this.delimiter = delimiter.charCodeAt(0);
  }

  end(bytes: Uint8Array, start: number, final: boolean): number {
    this.lines = 0;
    this.problem = undefined;
    for (let at = start; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte > QUOTE) continue;
      if (byte === LF || byte === CR) return at;
      if (byte === QUOTE && this.opensCell(bytes, start, at)) at = this.pastQuoted(bytes, at, final);
    }
    return bytes.length;
  }

  private opensCell(bytes: Uint8Array, start: number, quote: number): boolean {
    let before = quote - 1;
    while (before >= start && bytes[before] === SPACE) before--;
    return before < start || bytes[before] === this.delimiter;
  }

  /** The last place that belongs to the quoted cell at `open`; `open` itself if that quote is only text. */
  private pastQuoted(bytes: Uint8Array, open: number, final: boolean): number {
    const close = closingQuote(bytes, open);
    let next = close < 0 ? bytes.length : close + 1;
    while (bytes[next] === SPACE) next++;
    if (next === bytes.length && !final) {
      if (bytes.length - open <= LIMITS.recordBytes / 2 || !this.rowsFollow(bytes, open)) return bytes.length;
    } else if (close >= 0) {
      const lines = countLines(bytes, open, close);
      const byte = bytes[next];
      if (next === bytes.length || byte === this.delimiter || byte === LF || byte === CR) {
        this.lines += lines;
        return close;
      }
      if (lines === 0) return open;
    }
    // Tab-separated files and lists are often written with no quoting at all.
    if (this.delimiter !== TAB && this.delimiter !== LF) this.problem = UNCLOSED;
    return lineEnd(bytes, open) - 1;
  }

  /** Whether the line after an open quote is a whole row, which tells a stray quote from a huge cell. */
  private rowsFollow(bytes: Uint8Array, open: number): boolean {
    let start = lineEnd(bytes, open);
    while (bytes[start] === CR || bytes[start] === LF) start++;
    const end = lineEnd(bytes, start);
    let cells = 1;
    for (let at = start; at < end; at++) if (bytes[at] === this.delimiter) cells++;
    return end < bytes.length && cells === this.columns;
  }

  blank(bytes: Uint8Array, start: number, end: number): boolean {
    if (isFence(bytes, start, end)) return true;
    for (let at = start; at < end; at++) {
      const byte = bytes[at];
      if (byte <= SPACE || byte === this.delimiter) continue;
      // A lone "" is how a table of one column writes an empty value.
      if (byte !== QUOTE || bytes[at + 1] !== QUOTE || bytes[at + 2] === QUOTE || this.columns === 1) return false;
      at++;
    }
    return true;
  }

  skipper(): (block: Uint8Array) => number {
    let quoted = false;
    let mayOpen = true;
    return (block) => {
      for (let at = 0; at < block.length; at++) {
        const byte = block[at];
        if (byte === QUOTE && (quoted || mayOpen)) quoted = !quoted;
        else if (quoted) continue;
        else if (byte === LF || byte === CR) return at;
        else if (byte !== SPACE) mayOpen = byte === this.delimiter;
      }
      return block.length;
    };
  }
}

/** The cells of one row, unquoted, and without spaces around them unless they are inside the quotes. */
export function splitCells(row: string, delimiter: string): string[] {
  const cells: string[] = [];
  for (let start = 0; cells.length <= LIMITS.columns;) {
    while (start < row.length && row.charCodeAt(start) === SPACE) start++;
    let end = -1;
    if (start < row.length && row.charCodeAt(start) === QUOTE) {
      const first = row.indexOf('"', start + 1);
      let close = first;
      while (close >= 0 && row[close + 1] === '"') close = row.indexOf('"', close + 2);
      let next = close + 1;
      while (next < row.length && row.charCodeAt(next) === SPACE) next++;
      if (close >= 0 && (next === row.length || row[next] === delimiter)) {
        const cell = row.slice(start + 1, close);
        cells.push(close === first ? cell : cell.replaceAll('""', '"'));
        end = next;
      }
    }
    if (end < 0) {
      end = row.indexOf(delimiter, start);
      if (end < 0) end = row.length;
      let last = end;
      while (last > start && row.charCodeAt(last - 1) === SPACE) last--;
      cells.push(row.slice(start, last));
    }
    if (end === row.length) break;
    start = end + 1;
  }
  return cells;
}
