import { BaitmeterError } from "../error.ts";
import { peek } from "../formats/bytes.ts";
import { type Chunk, rowsOf, splitChunk } from "../formats/chunk.ts";
import { widenOutput } from "../formats/writers/output.ts";
import type { Output } from "../formats/writers/writer.ts";
import type { Readable } from "./readable-input.ts";

const hasOwnKeys = (chunk: Chunk) => !chunk.rows && chunk.syntax.format === "json";
const startOf = (chunk: Chunk) => rowsOf(splitChunk(chunk, 2048).next().value);

async function* refusingNewKeys(source: string, chunks: AsyncIterable<Chunk>, output: () => Output) {
  for await (const chunk of chunks) {
    const known = output().columns.length;
    const key = hasOwnKeys(chunk) ? widenOutput(output(), rowsOf(chunk)).columns[known] : undefined;
    if (key !== undefined) {
      throw new BaitmeterError(
        `${source} has the key ${JSON.stringify(key)} only in later records, after the CSV header was written: ` +
          "save it to a file and score that, or write JSON Lines.",
      );
    }
    yield chunk;
  }
}

/**
 * Settles an output's columns before its first row. CSV needs those of every input, and each JSON record may have keys
 * of its own, so a JSON file is read through once to collect them.
 */
export async function planOutput(inputs: readonly Readable[], start: Output): Promise<[Output, Readable[]]> {
  const keepsColumns = start.format === "csv" || start.format === "tsv";
  if (!keepsColumns && start.format !== "table") return [start, [...inputs]];
  let output = start;
  const planned = [...inputs];
  for (const [at, input] of (keepsColumns ? inputs : inputs.slice(0, 1)).entries()) {
    if (input.repeatable) {
      for await (const chunk of input.read(true)) {
        const whole = keepsColumns && hasOwnKeys(chunk);
        output = widenOutput(output, whole || chunk.rows ? rowsOf(chunk) : startOf(chunk));
        if (!whole) break;
      }
    } else {
      const [first, chunks] = await peek(input.read(), () => true);
      output = widenOutput(output, first.flatMap(rowsOf));
      planned[at] = {
        ...input,
        read: () => (keepsColumns ? refusingNewKeys(input.source, chunks, () => output) : chunks),
      };
    }
  }
  return [output, planned];
}
