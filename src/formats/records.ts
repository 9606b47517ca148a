import { asciiEnd } from "./bytes.ts";
import type { Records } from "./cut.ts";

const strict = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const lenient = new TextDecoder("utf-8", { ignoreBOM: true });

export function countRecords({ spans }: Records): number {
  return spans.length / 3;
}

/** The records from `from` up to `to`, with a copy of their bytes and no others. */
export function sliceRecords({ bytes, spans, problems }: Records, from: number, to: number): Records {
  const kept = spans.slice(3 * from, 3 * to);
  const start = kept[0] ?? 0;
  const end = kept.at(-2) ?? 0;
  for (let at = 0; at < kept.length; at += 3) {
    kept[at] -= start;
    kept[at + 1] -= start;
  }
  const within = new Map<number, string>();
  for (let at = from; problems.size > 0 && at < to; at++)
    if (problems.has(at)) within.set(at - from, problems.get(at) as string);
  return { bytes: bytes.slice(start, end), spans: kept, problems: within };
}

/** One record's text, with a mark for each byte that does not decode. */
export function roughText({ bytes, spans }: Records, record: number): string {
  return lenient.decode(bytes.subarray(spans[3 * record], spans[3 * record + 1]));
}

/** Each record's text; undefined where its bytes are not UTF-8. */
export function decodeRecords({ bytes, spans }: Records): (string | undefined)[] {
  const texts: (string | undefined)[] = [];
  // Runs of ASCII records are decoded together, and apart from the others. One curly quote would otherwise make all
  // of them two-byte strings, which every later step handles at a fraction of the speed.
  for (let at = 0; at < spans.length;) {
    const base = spans[at];
    const plainEnd = asciiEnd(bytes, base);
    let last = at;
    while (last < spans.length && spans[last + 1] <= plainEnd) last += 3;
    if (last > at) {
      const run = lenient.decode(bytes.subarray(base, spans[last - 2]));
      for (; at < last; at += 3) texts.push(run.slice(spans[at] - base, spans[at + 1] - base));
    }
    if (at < spans.length && spans[at] <= plainEnd) {
      try {
        texts.push(strict.decode(bytes.subarray(spans[at], spans[at + 1])));
      } catch {
        texts.push(undefined);
      }
      at += 3;
    }
  }
  return texts;
}
