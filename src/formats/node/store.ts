import { realpath, stat } from "node:fs/promises";
import { isAbsolute, join, posix, relative, resolve, sep } from "node:path";
import { BaitmeterError } from "../../error.ts";
import type { Source } from "../source.ts";
import type { Zip } from "../zip.ts";
import { fileSource } from "./file-source.ts";

/** Opens a file of a corpus by its path from the top; undefined if there is none. A path that leads outside is an error. */
export type Store = (path: string) => Promise<Source | undefined>;

const outside = (path: string) => new BaitmeterError(`${path} leads outside the input's folder, so it is not opened.`);

function isInside(top: string, path: string): boolean {
  const way = relative(top, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** A folder as a store. With `confined` off, its files may be links to anywhere, as files that the user names may. */
export function folderStore(folder: string, confined = true): Store {
  return async (path) => {
    if (!isInside(folder, resolve(folder, path))) throw outside(path);
    const real = await realpath(resolve(folder, path)).catch(() => undefined);
    if (!real) return undefined;
    if (confined && !isInside(await realpath(folder), real)) throw outside(path);
    const found = await stat(real);
    return found.isFile() ? { ...fileSource(real, found.size), name: join(folder, path) } : undefined;
  };
}

/** A folder in a zip as a store. */
export function zipStore(zip: Zip, folder: string): Store {
  return async (path) => {
    const within = posix.normalize(path.replaceAll("\\", "/"));
    if (/^(?:\/|\.\.(?:\/|$))/.test(within)) throw outside(path);
    return zip.open(posix.join(folder, within));
  };
}
