import { FetchError, withoutPassword } from "../fetch/fetch-error.ts";
import type { Chunk } from "../formats/chunk.ts";
import { checkInput, openInput } from "../formats/node/open-input.ts";
import { type InputExtras, readInput } from "../formats/node/read-input.ts";
import type { ReadOptions } from "../formats/options.ts";

/** An input that has yet to be read. */
export interface Readable {
  /** Its name in the output. */
  source: string;
  /** Whether `read` may be called twice. */
  repeatable: boolean;
  /** With `survey`, only the columns matter: nothing is fetched or reported. */
  read(survey?: boolean): AsyncIterable<Chunk>;
}

/** A path, an address or `-`, checked but not yet opened. `onRead` is told what share of it has been read. */
export async function readableInput(
  path: string,
  options: ReadOptions,
  extras: InputExtras,
  onRead: (share: number) => void,
): Promise<Readable> {
  const source = path === "-" ? "standard input" : withoutPassword(path);
  async function* read(survey?: boolean): AsyncGenerator<Chunk> {
    try {
      const input = await openInput(path, extras.network);
      const chunks = survey
        ? readInput(input, { ...options, onNote: undefined, articles: false })
        : readInput(input, options, extras);
      for await (const chunk of chunks) {
        if (!survey && input.source.done) onRead(input.source.done());
        yield chunk;
      }
    } catch (error) {
      if (!(error instanceof FetchError)) throw error;
      // Among many addresses some are always dead, and each of those is a row, not the end of the run.
      yield { rows: [{ id: "1", post: "", url: source, problem: error.detail }] };
    }
  }
  return { source, repeatable: await checkInput(path), read };
}
