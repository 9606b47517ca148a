import { posix } from "node:path";
import yauzl from "yauzl";
import { BaitmeterError, messageOf } from "../../error.ts";
import { checkUnpacking } from "../unpack.ts";
import { streamSource } from "./file-source.ts";
import { outsideCorpus, type Store } from "./store.ts";

export interface Zip {
  /** Its files, without folders and without what macOS adds. */
  names: string[];
  /** The files under one of its folders. Closing the store closes the zip. */
  store(folder: string): Store;
}

/** Opens a zip to read its files in place, in any order. */
export async function openZip(path: string): Promise<Zip> {
  const entries = new Map<string, yauzl.Entry>();
  let zip: yauzl.ZipFile | undefined;
  try {
    zip = await yauzl.openPromise(path, { autoClose: false });
    for await (const entry of zip.eachEntry()) {
      if (!/\/$|(?:^|\/)(?:__MACOSX\/|\._|\.DS_Store$)/.test(entry.fileName))
        entries.set(posix.normalize(entry.fileName), entry);
    }
  } catch (error) {
    zip?.close();
    throw new BaitmeterError(`${path} is a zip that is cut short or damaged (${messageOf(error)}): get it again.`);
  }
  const opened = zip;
  const store = (folder: string): Store => ({
    async open(wanted) {
      const within = posix.normalize(wanted.replaceAll("\\", "/"));
      if (/^(?:\/|\.\.(?:\/|$))/.test(within)) throw outsideCorpus(wanted);
      const entry = entries.get(posix.join(folder, within));
      if (!entry) return undefined;
      const name = `${path}/${entry.fileName}`;
      if (entry.isEncrypted()) throw new BaitmeterError(`${name} needs a password: unpack it first.`);
      // yauzl stops an entry that outgrows the size it declares.
      checkUnpacking(name, entry.compressedSize, entry.uncompressedSize);
      return streamSource(name, () => opened.openReadStreamPromise(entry), entry.uncompressedSize);
    },
    close: () => opened.close(),
  });
  return { names: [...entries.keys()], store };
}
