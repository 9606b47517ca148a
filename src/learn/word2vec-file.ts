/** Takes one entry of a file. `vector` decodes its numbers, and may be called only until the visit returns. */
export type VisitVector = (word: string, vector: () => Float32Array) => void;

const NEWLINE = 0x0a;
const SPACE = 0x20;
/** No entry is anywhere near this long, so a file without separators is refused before it fills memory. */
const LONGEST_ENTRY = 1 << 20;
const WIDEST = 4096;

const decoder = new TextDecoder();
const fieldsOf = (line: Uint8Array) =>
  decoder
    .decode(line)
    .replace(/[ \t\r\n]+$/, "")
    .split(/[ \t]+/);
const isNumber = (field: string) => field !== "" && Number.isFinite(Number(field));

/** Parses the entry at `start`, and returns where the next begins, or -1 if the bytes end first. */
type ParseEntry = (bytes: Uint8Array, start: number) => number;

function checked(word: string, vector: Float32Array, width: number): Float32Array {
  if (vector.length === width && vector.every(Number.isFinite)) return vector;
  throw new Error(`does not have ${width} numbers for "${word.slice(0, 40)}"`);
}

function binaryEntries(width: number, visit: VisitVector): ParseEntry {
  return (bytes, start) => {
    // The original tool ends each entry with a line break; gensim does not.
    if (bytes[start] === NEWLINE) return start + 1;
    const space = bytes.indexOf(SPACE, start);
    const end = space + 1 + 4 * width;
    if (space < 0 || end > bytes.length) return -1;
    const word = decoder.decode(bytes.subarray(start, space));
    visit(word, () => checked(word, new Float32Array(new Uint8Array(bytes.subarray(space + 1, end)).buffer), width));
    return end;
  };
}

function textEntries(width: number, visit: VisitVector): ParseEntry {
  return (bytes, start) => {
    const end = bytes.indexOf(NEWLINE, start);
    if (end < 0) return -1;
    const line = bytes.subarray(start, end);
    const gap = line.findIndex((byte) => byte <= SPACE);
    const word = decoder.decode(line.subarray(0, gap < 0 ? undefined : gap));
    if (word) visit(word, () => checked(word, Float32Array.from(fieldsOf(line).slice(1), Number), width));
    return end + 1;
  };
}

/** What the first bytes of a file say about the rest. GloVe's files are the text format without its first line. */
function layoutOf(bytes: Uint8Array): { width: number; count?: number; start: number; binary: boolean } {
  const lineAt = (start: number) => bytes.subarray(start, bytes.indexOf(NEWLINE, start) + 1);
  const first = fieldsOf(lineAt(0));
  const counted = first.length === 2 && first.every((field) => /^\d+$/.test(field));
  const width = counted ? Number(first[1]) : first.length - 1;
  if (width < 1 || width > WIDEST || !first.slice(1).every(isNumber)) {
    throw new Error("is in neither of word2vec's formats");
  }
  if (!counted) return { width, start: 0, binary: false };
  const start = lineAt(0).length;
  const numbers = fieldsOf(lineAt(start)).slice(1);
  // Random bytes can pass for one number, but hardly for two.
  const binary = numbers.length < Math.min(2, width) || !numbers.every(isNumber);
  return { width, count: Number(first[0]), start, binary };
}

/** The same bytes in pieces of at least `LONGEST_ENTRY`, with a line break to end the last line. */
async function* largePieces(chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncIterable<Uint8Array[]> {
  let held: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    held.push(chunk);
    size += chunk.length;
    if (size < LONGEST_ENTRY) continue;
    yield held;
    held = [];
    size = 0;
  }
  yield [...held, Uint8Array.of(NEWLINE)];
}

/**
 * Streams word vectors in word2vec's binary or text format, holding about a megabyte at a time, and returns their
 * width. Throws an error whose message completes "the file…".
 */
export async function readWord2Vec(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  visit: VisitVector,
): Promise<number> {
  let layout: ReturnType<typeof layoutOf> | undefined;
  let rest: Uint8Array = new Uint8Array();
  let seen = 0;
  const counting: VisitVector = (word, vector) => {
    seen++;
    visit(word, vector);
  };
  for await (const piece of largePieces(chunks)) {
    const bytes = Buffer.concat([rest, ...piece]);
    let at = 0;
    if (!layout) {
      layout = layoutOf(bytes);
      at = layout.start;
    }
    const parse = (layout.binary ? binaryEntries : textEntries)(layout.width, counting);
    for (let next = parse(bytes, at); next >= 0; next = parse(bytes, at)) at = next;
    rest = bytes.subarray(at);
    if (rest.length > LONGEST_ENTRY) throw new Error(`is damaged after vector ${seen}`);
  }
  const { width, count = seen } = layout as ReturnType<typeof layoutOf>;
  if (seen < count || rest.length > 0) throw new Error(`is cut short after ${seen} of its ${count} vectors`);
  return width;
}
