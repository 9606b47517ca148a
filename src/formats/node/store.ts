import { realpath, stat } from "node:fs/promises";
import { join, relative, resolve, sep } from "node:path";
import { BaitmeterError } from "../../error.ts";
import type { Source } from "../source.ts";
import { fileSource } from "./file-source.ts";

/** The files of a corpus, in a folder or a zip. */
export interface Store {
  /** A file by its path from the corpus's top; undefined if there is none. A path that leads outside is an error. */
  open(path: string): Promise<Source | undefined>;
  close?(): void;
}

export function outsideCorpus(path: string): BaitmeterError {
  return new BaitmeterError(`${path} leads outside the input's folder, so it is not opened.`);
}

/** A folder as a store. With `confined` off, its files may be links to anywhere, as the user's own files may. */
export function folderStore(folder: string, confined = true): Store {
  const inside = (top: string, path: string) => {
    const way = relative(top, path);
    return way.split(sep)[0] !== ".." && resolve(way) !== way;
  };
  return {
    async open(path) {
      if (!inside(folder, resolve(folder, path))) throw outsideCorpus(path);
      const real = await realpath(resolve(folder, path)).catch(() => undefined);
      if (!real) return undefined;
      if (confined && !inside(await realpath(folder), real)) throw outsideCorpus(path);
      const found = await stat(real);
      return found.isFile() ? { ...fileSource(real, found.size), name: join(folder, path) } : undefined;
    },
  };
}
