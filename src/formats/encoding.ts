import { BaitmeterError } from "../error.ts";
import { asciiEnd, type Blocks, CR, joinBytes, LF, peek } from "./bytes.ts";

const SAMPLE_BYTES = 1 << 16;
const CANDIDATES = { detectEncodings: ["ascii", "UTF-8", "windows-1252", "UTF-16", "utf-16-le", "utf-16-be"] };

/** Every reader takes UTF-8, and refuses a record that is not. This byte never is. */
const UNDECODABLE = 0xff;

export const NOT_DECODED = "its bytes are not text in the input's encoding (name the right one with --encoding)";

/** Up to sixteen lines of a sample that hold more than ASCII. */
function* accentedLines(sample: Uint8Array): Generator<Uint8Array> {
  for (let start = asciiEnd(sample), count = 0; start < sample.length && count < 16; count++) {
    let end = start;
    while (end < sample.length && sample[end] !== LF && sample[end] !== CR) end++;
    yield sample.subarray(start, end + 1);
    start = asciiEnd(sample, end);
  }
}

/** The encoding of a sample, as jschardet names it; null if it is not text. */
export async function detectEncoding(sample: Uint8Array): Promise<string | null> {
  const { detect } = await import("jschardet");
  const { encoding } = detect(sample.subarray(0, SAMPLE_BYTES), CANDIDATES);
  // jschardet mistakes the byte order of damaged UTF-16; under this name iconv-lite takes it from the mark.
  if (/^utf-16/i.test(encoding ?? "") && sample[0] >= 0xfe) return "utf-16";
  if (encoding !== "Windows-1252") return encoding === "ascii" ? "utf-8" : encoding;
  // One damaged record makes a whole UTF-8 sample pass for Windows-1252, which would garble every sound one.
  const lines = [...accentedLines(sample)];
  const sound = lines.filter((line) => detect(line, CANDIDATES).encoding === "utf-8");
  return sound.length > 0 && sound.length * 2 >= lines.length ? "utf-8" : encoding;
}

function encodeMarked(text: string): Uint8Array {
  const encoder = new TextEncoder();
  if (!text.includes("\ufffd") && text.isWellFormed()) return encoder.encode(text);
  const parts = text.toWellFormed().split("\ufffd");
  return joinBytes(parts.flatMap((part) => [Uint8Array.of(UNDECODABLE), encoder.encode(part)]).slice(1));
}

async function* withoutMark(blocks: Blocks): Blocks {
  let first = true;
  for await (const block of blocks) {
    yield first && block[0] === 0xef && block[1] === 0xbb && block[2] === 0xbf ? block.subarray(3) : block;
    first = false;
  }
}

/** iconv-lite, once it is known to have `encoding`. */
export async function converterFor(encoding: string) {
  const { default: iconv } = await import("iconv-lite");
  if (iconv.encodingExists(encoding)) return iconv;
  throw new BaitmeterError(`"${encoding}" is not a known encoding: try utf-8, utf-16 or windows-1252.`);
}

async function* convert(blocks: Blocks, encoding: string): Blocks {
  if (/^utf-?8$/i.test(encoding)) return yield* withoutMark(blocks);
  const decoder = (await converterFor(encoding)).getDecoder(encoding);
  for await (const block of blocks) yield encodeMarked(decoder.write(block));
  yield encodeMarked(decoder.end() ?? "");
}

/** A stream of text as UTF-8 with no byte-order mark. Without `encoding`, it is detected. */
export async function* toUtf8(name: string, blocks: Blocks, encoding?: string): Blocks {
  if (encoding) return yield* convert(blocks, encoding);
  const iterator = blocks[Symbol.asyncIterator]();
  try {
    for (let next = await iterator.next(), first = true; !next.done; next = await iterator.next(), first = false) {
      const block = next.value;
      const plain = first && block.includes(0) ? 0 : asciiEnd(block);
      // ASCII is the same in UTF-8 and Windows-1252, so the sample that tells them apart starts where it ends.
      const from = plain === block.length ? plain : block.subarray(0, plain).lastIndexOf(LF) + 1;
      if (from > 0) yield block.subarray(0, from);
      if (from === block.length) continue;
      let size = 0;
      const [seen, rest] = await peek(after(block.subarray(from), iterator), (part) => {
        size += part.length;
        return size >= SAMPLE_BYTES + plain - from || part.includes(LF);
      });
      const start = Math.max(0, plain - from - 1024);
      const found = await detectEncoding(joinBytes(seen).subarray(start));
      if (!found && first && from === 0) {
        throw new BaitmeterError(`${name} is not text or any other format that can be read: save it as CSV or xlsx.`);
      }
      return yield* convert(rest, found ?? "utf-8");
    }
  } finally {
    await iterator.return?.();
  }
}

async function* after(block: Uint8Array, rest: AsyncIterator<Uint8Array>): Blocks {
  yield block;
  yield* { [Symbol.asyncIterator]: () => rest };
}
