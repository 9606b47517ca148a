import { BaitmeterError } from "../error.ts";
import { type Blocks, CR, joinBytes, LF, peek } from "./bytes.ts";
import type { Chunk } from "./chunk.ts";
import { readDelimited } from "./delimited.ts";
import { toUtf8 } from "./encoding.ts";
import type { ReadOptions } from "./header.ts";
import { readJsonArray, readJsonLines, readPlainText } from "./read-records.ts";
import { claimedFormat, sniffFormat } from "./sniff.ts";
import type { Source } from "./source.ts";

function peekLine(blocks: Blocks) {
  let size = 0;
  return peek(blocks, (block) => {
    size += block.length;
    return size >= 1 << 16 || block.includes(LF) || block.includes(CR);
  });
}

export async function* readSource(source: Source, options: ReadOptions = {}): AsyncGenerator<Chunk> {
  const { name } = source;
  const [head, text] = await peekLine(toUtf8(name, source.blocks, options.encoding));
  const format = options.inputFormat ?? (await sniffFormat(joinBytes(head), claimedFormat(source), options));
  if (format === "text") yield* readPlainText(text);
  else if (format === "jsonl") yield* readJsonLines(name, text, options);
  else if (format === "json") yield* readJsonArray(name, text, options);
  else if (format === "csv" || format === "tsv") yield* readDelimited(name, text, options);
  else throw new BaitmeterError(`${name} is in a format that cannot be read.`);
}
