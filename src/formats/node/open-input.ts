import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join, posix } from "node:path";
import { BaitmeterError } from "../../error.ts";
import type { Network } from "../../fetch/network.ts";
import { listNames } from "../columns.ts";
import { binaryFormat } from "../sniff.ts";
import { cannotRead, type Parts, type Source, streamSource } from "../source.ts";
import { fileSource, gunzipped } from "./file-source.ts";
import { folderStore, type Store, zipStore } from "./store.ts";
import { isAddress, lazyNetwork, webSource } from "./web-source.ts";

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
  const source = (await store(name)) ?? (await store(`${name}.gz`));
  return source && gunzipped(source);
}

async function openFolder(folder: string): Promise<Input> {
  const files = folderStore(folder, false);
  const source = await member(files, "instances.jsonl");
  if (source) return { source, truth: () => member(files, "truth.jsonl"), store: folderStore(folder) };
  const corpora: string[] = [];
  for (const name of await readdir(folder))
    if (await files(join(name, "instances.jsonl"))) corpora.push(join(folder, name));
  const advice = corpora.length > 0 ? `name ${corpora.join(" or ")}` : "name the files in it";
  throw new BaitmeterError(`${folder} is a folder with no instances.jsonl, so not a corpus: ${advice}.`);
}

/** A zipped corpus, or the one file in a zip; undefined for a workbook, which is a zip too. */
async function openArchive(path: string, parts: Parts): Promise<Input | undefined> {
  const zip = await (await import("../zip.ts")).openZip(path, parts);
  if (zip.names.some((name) => name === "[Content_Types].xml" || name === "mimetype")) return undefined;
  const corpora = zip.names.filter((name) => INSTANCES.test(posix.basename(name)));
  const choices = corpora.length > 0 ? corpora : zip.names;
  const store = zipStore(zip, posix.dirname(choices[0] ?? ""));
  const source = choices.length === 1 && (await member(store, posix.basename(choices[0])));
  if (source) return { source, store, truth: corpora[0] ? () => member(store, "truth.jsonl") : undefined };
  throw new BaitmeterError(
    `${path} holds ${listNames(choices) || "nothing"}, not one corpus or one file: unpack it and name one.`,
  );
}

async function openPath(path: string): Promise<Input> {
  const found = await stat(path);
  if (found.isDirectory()) return openFolder(path);
  const source = fileSource(path, found.isFile() ? found.size : undefined);
  if (!source.parts) return { source: await gunzipped(source) };
  const zipped = binaryFormat(new Uint8Array(await source.parts.slice(0, 4))) === "xlsx" && !/\.xls[xm]$/i.test(path);
  const archive = zipped && (await openArchive(path, source.parts));
  if (archive) return archive;
  const beside = folderStore(dirname(path), false);
  const truth = INSTANCES.test(basename(path)) ? () => member(beside, "truth.jsonl") : undefined;
  return { source: await gunzipped(source), truth, store: folderStore(dirname(path)) };
}

/** Opens a file, a corpus (folder or zip), an http or https address or, for `-`, standard input. */
export async function openInput(path: string, network?: Network): Promise<Input> {
  if (path === "-") return { source: await gunzipped(streamSource("standard input", () => process.stdin)) };
  if (!isAddress(path)) return openPath(path).catch((error) => Promise.reject(cannotRead(path, error)));
  if (network) return { source: await webSource(network, path) };
  const own = lazyNetwork();
  return openInput(path, own).finally(own.close);
}

/** Throws if there is nothing at `path`, without reading it. Tells whether it could be read twice, as a pipe cannot. */
export async function checkInput(path: string): Promise<boolean> {
  if (path === "-" || isAddress(path)) return false;
  const found = await stat(path).catch((error) => Promise.reject(cannotRead(path, error)));
  return found.isFile() || found.isDirectory();
}
