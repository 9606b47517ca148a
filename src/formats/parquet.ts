import { type Compressors, type FileMetaData, parquetMetadataAsync, parquetRead, parquetSchema } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { BaitmeterError, messageOf } from "../error.ts";
import type { Chunk } from "./chunk.ts";
import { findLayout, type Layout, valueAt } from "./columns.ts";
import { NOT_DECODED } from "./encoding.ts";
import { checkLayout } from "./header.ts";
import { LIMITS, megabytes, TOO_LONG } from "./limits.ts";
import type { ReadOptions } from "./options.ts";
import { placeOf, type Row, tableRow } from "./row.ts";
import { type Parts, partsOf, type Source } from "./source.ts";
import { checkUnpacking } from "./unpack.ts";

const CHUNK_ROWS = 2048;
/** What a value takes in memory, at the least, however few bits it takes in the file. */
const VALUE_BYTES = 16;
const strict = new TextDecoder("utf-8", { fatal: true });

function stringFromBytes(bytes: Uint8Array | undefined): string | Uint8Array | undefined {
  try {
    return bytes && strict.decode(bytes);
  } catch {
    return bytes;
  }
}

/** Unpackers that stop at the size that the file's footer promised, whatever its pages say. */
function limited(promised: number): Compressors {
  let left = promised;
  const guarded = Object.entries(compressors).map(([codec, unpack]) => [
    codec,
    (input: Uint8Array, length: number) => {
      left -= length;
      if (left < 0) throw new Error("its pages are larger than it declares");
      return unpack(input, length);
    },
  ]);
  return Object.fromEntries(guarded);
}

function usedNames({ names, places, texts }: Layout): string[] {
  const used = new Set([...Object.values(places), ...texts].map((place) => place?.column));
  return names.filter((_, column) => used.has(column));
}

/** Each row group's columns, as far as they were asked for. */
async function* readGroups(name: string, file: Parts, metadata: FileMetaData, names: string[]) {
  let rowStart = 0;
  let unpacked = 0;
  for (const group of metadata.row_groups) {
    const chunks = group.columns.flatMap(({ meta_data: meta }) =>
      meta && names.includes(meta.path_in_schema[0]) ? [meta] : [],
    );
    const promised = chunks.reduce((sum, meta) => sum + Number(meta.total_uncompressed_size), 0);
    const size = chunks.reduce(
      (sum, meta) => sum + VALUE_BYTES * Math.max(Number(meta.num_values), Number(group.num_rows)),
      promised,
    );
    unpacked += size;
    checkUnpacking(name, file.byteLength, unpacked);
    if (size > LIMITS.rowGroupBytes) {
      throw new BaitmeterError(
        `${name} has a row group over the limit of ${megabytes(LIMITS.rowGroupBytes)}: write it with smaller ones.`,
      );
    }
    const rowEnd = rowStart + Number(group.num_rows);
    let rows: unknown[][] = [];
    const onComplete = (read: unknown[][]) => {
      rows = read;
    };
    await parquetRead({
      file,
      metadata,
      columns: names,
      rowStart,
      rowEnd,
      compressors: limited(promised),
      parsers: { stringFromBytes },
      onComplete,
    });
    yield rows;
    rowStart = rowEnd;
  }
}

function textLength(value: unknown): number {
  if (typeof value === "string") return value.length;
  return Array.isArray(value) ? value.reduce((sum: number, part) => sum + textLength(part), 0) : 0;
}

async function* readChunks(name: string, file: Parts, options: ReadOptions): AsyncGenerator<Chunk> {
  const metadata = await parquetMetadataAsync(file);
  const whole = findLayout(
    parquetSchema(metadata).children.map(({ element }) => element.name),
    options,
  );
  checkLayout(name, whole, options);
  const names = options.allColumns ? [...whole.names] : usedNames(whole);
  const layout = findLayout(names, options);
  let number = 0;
  let text = 0;
  for await (const group of readGroups(name, file, metadata, names)) {
    // A dictionary lets a small file repeat one long text without end.
    text += textLength(group);
    checkUnpacking(name, file.byteLength, text);
    for (let from = 0; from < group.length; from += CHUNK_ROWS) {
      const rows = group.slice(from, from + CHUNK_ROWS).map((cells): Row => {
        const row = tableRow(layout, cells, ++number);
        if (textLength(cells) > LIMITS.recordBytes)
          return { id: row.id, post: "", problem: `${placeOf(row)}: ${TOO_LONG}` };
        if (valueAt(cells, layout.places.text) instanceof Uint8Array) row.problem = `${placeOf(row)}: ${NOT_DECODED}`;
        return row;
      });
      yield { rows };
    }
  }
}

/** Reads Parquet, a row group at a time. */
export async function* readParquet(source: Source, options: ReadOptions): AsyncGenerator<Chunk> {
  try {
    yield* readChunks(source.name, await partsOf(source), options);
  } catch (error) {
    if (error instanceof BaitmeterError) throw error;
    throw new BaitmeterError(
      `${source.name} is cut short, damaged or not Parquet (${messageOf(error)}): write it again.`,
    );
  }
}
