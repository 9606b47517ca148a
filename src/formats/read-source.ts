import { BaitmeterError } from "../error.ts";
import { type Blocks, CR, joinBytes, LF, peek, readAll } from "./bytes.ts";
import type { Chunk } from "./chunk.ts";
import { readDelimited } from "./delimited.ts";
import { toUtf8 } from "./encoding.ts";
import type { InputFormat, ReadOptions } from "./options.ts";
import { readJsonLines, readPlainText } from "./read-records.ts";
import { binaryFormat, claimedFormat, sniffFormat } from "./sniff.ts";
import { type Source, streamSource } from "./source.ts";

const HEAD_BYTES = 1 << 16;

/** The start of a stream, up to the end of its first line that is not blank: a pipe may send no more for a while. */
async function peekHead(blocks: Blocks): Promise<[Uint8Array, Blocks]> {
  let size = 0;
  let begun = false;
  const [head, whole] = await peek(blocks, (block) => {
    size += block.length;
    const from = begun ? 0 : block.findIndex((byte) => byte > 0x20);
    begun ||= from >= 0;
    return size >= HEAD_BYTES || (begun && (block.includes(LF, from) || block.includes(CR, from)));
  });
  return [joinBytes(head), whole];
}

async function formatOf(source: Source, head: Uint8Array, options: ReadOptions): Promise<InputFormat> {
  const { name } = source;
  const binary = binaryFormat(head);
  if (binary === "gzip") throw new BaitmeterError(`${name} is still gzipped: unpack it first.`);
  if (binary === "xls")
    throw new BaitmeterError(`${name} is an old .xls workbook, or has a password: save it as plain xlsx or CSV.`);
  const { inputFormat } = options;
  if (inputFormat) return inputFormat === "feed" && head.find((byte) => byte > 0x20) === 0x7b ? "json" : inputFormat;
  if (binary) return binary;
  const text = await readAll(
    toUtf8(name, streamSource(name, () => [head]).blocks, options.encoding),
    Number.POSITIVE_INFINITY,
    name,
  );
  return sniffFormat(text, claimedFormat(source), options);
}

/**
 * The records of a source in any format, in chunks, as they arrive. `rowsOf` turns a chunk into rows.
 *
 * @example
 * for await (const chunk of readSource(blobSource(file.name, file))) rows.push(...rowsOf(chunk));
 */
export async function* readSource(given: Source, options: ReadOptions = {}): AsyncGenerator<Chunk> {
  const [head, blocks] = await peekHead(given.blocks);
  const source = { ...given, blocks };
  const { name } = source;
  try {
    if (head.length === 0) {
      if (source.url || claimedFormat(source) === "page")
        yield { rows: [{ id: "1", post: "", url: source.url, problem: "it is empty" }] };
      else options.onNote?.(`${name} is empty.`);
      return;
    }
    const format = await formatOf(source, head, options);
    const text = () => toUtf8(name, blocks, options.encoding);
    if (format === "text") yield* readPlainText(text());
    else if (format === "jsonl") yield* readJsonLines(name, text(), options);
    else if (format === "csv" || format === "tsv") yield* readDelimited(name, text(), options);
    else if (format === "json") yield* (await import("./read-json.ts")).readJson(source, text(), options);
    else if (format === "xlsx") yield* (await import("./xlsx/read-xlsx.ts")).readXlsx(source, options);
    else if (format === "parquet") yield* (await import("./parquet.ts")).readParquet(source, options);
    else yield await (await import("./read-markup.ts")).readMarkup(source, format, options);
  } finally {
    await blocks[Symbol.asyncIterator]().return?.();
  }
}
