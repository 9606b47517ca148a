import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join, posix } from "node:path";
import { BaitmeterError } from "../../error.ts";
import { listNames } from "../columns.ts";
import { binaryFormat } from "../sniff.ts";
import type { Source } from "../source.ts";
import { cannotRead, fileSource, gunzipped, streamSource } from "./file-source.ts";
import { folderStore, type Store } from "./store.ts";

/** Something that the user named, opened. */
export interface Input {
  source: Source;
  /** A corpus's labels, which are in a file of their own. */
  truth?: () => Promise<Source | undefined>;
  /** Where the pictures that its records name may be. */
  store?: Store;
}

const INSTANCES = /^instances\.jsonl(?:\.gz)?$/;

async function member(store: Store, name: string): Promise<Source | undefined> {
  const source = (await store.open(name)) ?? (await store.open(`${name}.gz`));
  return source && gunzipped(source);
}

async function openFolder(folder: string): Promise<Input> {
  const files = folderStore(folder, false);
  const source = await member(files, "instances.jsonl");
  if (source) return { source, truth: () => member(files, "truth.jsonl"), store: folderStore(folder) };
  const corpora: string[] = [];
  for (const name of await readdir(folder)) {
    if (await files.open(join(name, "instances.jsonl"))) corpora.push(join(folder, name));
  }
  const advice = corpora.length > 0 ? `name ${corpora.join(" or ")}` : "name the files in it";
  throw new BaitmeterError(`${folder} is a folder with no instances.jsonl, so not a corpus: ${advice}.`);
}

/** A zipped corpus, or the one file in a zip; undefined for a workbook, which is a zip too. */
async function openArchive(path: string): Promise<Input | undefined> {
  const zip = await (await import("./zip.ts")).openZip(path);
  const corpora = zip.names.filter((name) => INSTANCES.test(posix.basename(name)));
  const choices = corpora.length > 0 ? corpora : zip.names;
  const store = zip.store(posix.dirname(choices[0] ?? ""));
  try {
    if (zip.names.some((name) => name === "[Content_Types].xml" || name === "mimetype")) {
      store.close?.();
      return undefined;
    }
    const source = choices.length === 1 && (await member(store, posix.basename(choices[0])));
    if (source) return { source, store, truth: corpora[0] ? () => member(store, "truth.jsonl") : undefined };
    throw new BaitmeterError(
      `${path} holds ${listNames(choices) || "nothing"}, not one corpus or one file: unpack it and name one.`,
    );
  } catch (error) {
    store.close?.();
    throw error;
  }
}

async function openPath(path: string): Promise<Input> {
  const found = await stat(path);
  if (found.isDirectory()) return openFolder(path);
  const source = fileSource(path, found.isFile() ? found.size : undefined);
  if (!source.parts) return { source: await gunzipped(source) };
  const zipped = binaryFormat(new Uint8Array(await source.parts.slice(0, 4))) === "xlsx" && !/\.xls[xm]$/i.test(path);
  const archive = zipped && (await openArchive(path));
  if (archive) return archive;
  const truth = INSTANCES.test(basename(path))
    ? () => member(folderStore(dirname(path), false), "truth.jsonl")
    : undefined;
  return { source: await gunzipped(source), truth, store: folderStore(dirname(path)) };
}

/** Opens a file, a corpus (folder or zip) or, for `-`, standard input. The caller closes its `store`. */
export async function openInput(path: string): Promise<Input> {
  if (path !== "-") return openPath(path).catch((error) => Promise.reject(cannotRead(path, error)));
  return { source: await gunzipped(streamSource("standard input", () => process.stdin)) };
}

/** Throws if there is nothing at `path`, without reading it. Tells whether it could be read twice, as a pipe cannot. */
export async function checkInput(path: string): Promise<boolean> {
  if (path === "-") return false;
  const found = await stat(path).catch((error) => Promise.reject(cannotRead(path, error)));
  return found.isFile() || found.isDirectory();
}
