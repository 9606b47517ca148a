import { type FileEntry, Reader, ZipReader } from "@zip.js/zip.js/lib/zip-core.js";
import { BaitmeterError, messageOf } from "../error.ts";
import { type Parts, type Source, streamSource } from "./source.ts";
import { checkUnpacking } from "./unpack.ts";

export interface Zip {
  /** Its files, without folders and without what macOS adds. */
  names: string[];
  /** One of its files, unpacked as it is read. */
  open(name: string): Source | undefined;
}

const NOT_A_FILE = /(?:^|\/)(?:__MACOSX\/|\._|\.DS_Store$)/;

class PartsReader extends Reader<Parts> {
  private readonly parts: Parts;

  constructor(parts: Parts) {
    super(parts);
    this.parts = parts;
    this.size = parts.byteLength;
  }

  override async readUint8Array(start: number, length: number): Promise<Uint8Array> {
    return new Uint8Array(await this.parts.slice(start, start + length));
  }
}

async function* unpack(entry: FileEntry): AsyncGenerator<Uint8Array> {
  let fail = (_: unknown) => {};
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    start(controller) {
      fail = (error) => controller.error(error);
    },
  });
  const whole = entry.getData(writable);
  whole.catch(fail);
  const reader = readable.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
    await whole;
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** Opens a zip to read its files in place, in any order. */
export async function openZip(name: string, parts: Parts): Promise<Zip> {
  // Nothing is ever written under an entry's name, so no name is a danger.
  const reader = new ZipReader(new PartsReader(parts), {
    useWebWorkers: false,
    checkCrc32: true,
    filenameValidation: "tolerant",
  });
  const listed = await reader.getEntries().catch((error) => {
    throw new BaitmeterError(`${name} is cut short or damaged (${messageOf(error)}): get or save it again.`);
  });
  const entries = new Map<string, FileEntry>();
  for (const entry of listed) {
    const path = entry.filename.replaceAll("\\", "/").replace(/^\.?\//, "");
    if (!entry.directory && !NOT_A_FILE.test(path)) entries.set(path, entry);
  }
  return {
    names: [...entries.keys()],
    open(path) {
      const entry = entries.get(path);
      if (!entry) return undefined;
      const label = `${name}/${path}`;
      if (entry.encrypted) throw new BaitmeterError(`${label} needs a password: unpack it first.`);
      // zip.js stops an entry that outgrows the size that it declares.
      checkUnpacking(label, Math.min(entry.compressedSize, parts.byteLength), entry.uncompressedSize);
      return streamSource(label, () => unpack(entry), entry.uncompressedSize);
    },
  };
}
