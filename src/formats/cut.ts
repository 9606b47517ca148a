import { type Blocks, CR, joinBytes, LF } from "./bytes.ts";
import { LIMITS, TOO_LONG } from "./limits.ts";

/** Whole records of a text, found but not yet decoded. */
export interface Records {
  /** UTF-8. */
  bytes: Uint8Array;
  /** Three numbers a record: where it starts, where it ends, and its line in the input. */
  spans: Uint32Array;
  /** What is wrong with some of the records, by their place here. */
  problems: Map<number, string>;
}

/** Finds the records of one format. */
export interface Framer {
  /**
   * The place of the byte that ends the record at `start`, or the length if no byte does. `final` says that nothing
   * follows these bytes.
   */
  end(bytes: Uint8Array, start: number, final: boolean): number;
  /** After `end`: the line ends within that record. */
  lines: number;
  /** After `end`: why that record is broken. */
  problem?: string;
  /** Whether a record is only filler, and gets no row. */
  blank(bytes: Uint8Array, start: number, end: number): boolean;
  /**
   * For a record over the limit that begins with `start`: a function that is given its blocks in turn, and finds the
   * byte that ends it (or gives the length) without holding them.
   */
  skipper(start: Uint8Array): (block: Uint8Array) => number;
}

/** The number of line ends (LF, CRLF or CR) in a stretch of bytes. */
export function countLines(bytes: Uint8Array, start: number, end: number): number {
  let lines = 0;
  for (let at = start; at < end; at++) if (bytes[at] === LF || (bytes[at] === CR && bytes[at + 1] !== LF)) lines++;
  return lines;
}

class Cutter {
  private line = 1;
  private afterCr = false;
  private held: Uint8Array[] = [];
  private heldBytes = 0;
  /** A long record is searched again only when it has doubled, which keeps the time linear. */
  private retryAt = 0;
  private skip?: (block: Uint8Array) => number;
  private spans = new Uint32Array(3 * 4096);
  private readonly framer: Framer;

  constructor(framer: Framer) {
    this.framer = framer;
  }

  *write(block: Uint8Array, final: boolean): Generator<Records> {
    if (this.skip) {
      const end = this.skip(block);
      this.line += countLines(block, 0, Math.min(end + 1, block.length)) - Number(this.afterCr && block[0] === LF);
      this.afterCr = block[Math.min(end, block.length - 1)] === CR;
      if (end >= block.length) return;
      this.skip = undefined;
      if (this.afterCr && block[end + 1] === LF) this.line++;
      return yield* this.write(block.subarray(end + 1), final);
    }
    this.held.push(block);
    this.heldBytes += block.length;
    if (this.heldBytes < this.retryAt && !final) return;
    const bytes = joinBytes(this.held);
    const { records, used } = this.cut(bytes, final);
    if (records.spans.length > 0) yield records;
    const rest = bytes.subarray(used);
    const tooLong = rest.length > LIMITS.recordBytes;
    this.held = tooLong || rest.length === 0 ? [] : [rest];
    this.heldBytes = this.held[0]?.length ?? 0;
    this.retryAt = this.heldBytes < 1 << 16 ? 0 : Math.min(2 * this.heldBytes, LIMITS.recordBytes + 1);
    if (!tooLong) return;
    yield { bytes: new Uint8Array(), spans: Uint32Array.of(0, 0, this.line), problems: new Map([[0, TOO_LONG]]) };
    this.skip = this.framer.skipper(rest);
    yield* this.write(rest, final);
  }

  private cut(bytes: Uint8Array, final: boolean): { records: Records; used: number } {
    const { framer } = this;
    const problems = new Map<number, string>();
    let { line, afterCr, spans } = this;
    let size = 0;
    let start = 0;
    while (start < bytes.length) {
      if (afterCr && bytes[start] === LF) start++;
      afterCr = false;
      if (start === bytes.length) break;
      const end = framer.end(bytes, start, final);
      if (end === bytes.length && !final) break;
      if (framer.problem || !framer.blank(bytes, start, end)) {
        const problem = end - start > LIMITS.recordBytes ? TOO_LONG : framer.problem;
        if (problem) problems.set(size / 3, problem);
        if (size === spans.length) {
          spans = new Uint32Array(2 * size);
          spans.set(this.spans);
          this.spans = spans;
        }
        spans[size++] = start;
        spans[size++] = problem === TOO_LONG ? start : end;
        spans[size++] = line;
      }
      afterCr = end < bytes.length && bytes[end] === CR;
      line += framer.lines + (afterCr || (end < bytes.length && bytes[end] === LF) ? 1 : 0);
      start = end + 1;
    }
    this.line = line;
    this.afterCr = afterCr;
    return { records: { bytes, spans: spans.slice(0, size), problems }, used: start };
  }
}

/** Cuts a stream of UTF-8 between records, as soon as each block arrives. */
export async function* cutRecords(blocks: Blocks, framer: Framer): AsyncGenerator<Records> {
  const cutter = new Cutter(framer);
  // A plain view of Node's Buffer keeps the framers' loops to one type.
  for await (const { buffer, byteOffset, length } of blocks) {
    if (length > 0) yield* cutter.write(new Uint8Array(buffer, byteOffset, length), false);
  }
  yield* cutter.write(new Uint8Array(), true);
}
