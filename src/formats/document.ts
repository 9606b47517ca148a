import { getEncoding } from "encoding-sniffer/sniffer";
import { asciiEnd, readAll } from "./bytes.ts";
import { converterFor, detectEncoding } from "./encoding.ts";
import { LIMITS } from "./limits.ts";
import type { Source } from "./source.ts";

/** A page or feed as text. */
export interface TextDocument {
  text: string;
  /** What it was decoded from, by a name that iconv-lite knows. */
  encoding: string;
  /** Whether some bytes did not decode, each of which is now U+FFFD. */
  damaged: boolean;
}

/** Documents often declare one of these two and hold the other, so their word is not taken for it. */
const DOUBTED = new Set(["UTF-8", "windows-1252"]);

async function encodingOf(bytes: Uint8Array, contentType = ""): Promise<string> {
  const transport = /charset\s*=\s*["']?([\w:.-]+)/i.exec(contentType)?.[1];
  for (const transportLayerEncodingLabel of [transport, undefined]) {
    const declared = getEncoding(bytes, { transportLayerEncodingLabel, maxBytes: 8192 });
    if (!DOUBTED.has(declared) && declared !== "replacement") return declared;
  }
  const start = asciiEnd(bytes);
  if (start === bytes.length)
    return getEncoding(bytes, { transportLayerEncodingLabel: transport, defaultEncoding: "UTF-8" });
  return (await detectEncoding(bytes.subarray(Math.max(0, start - 1024)))) ?? "utf-8";
}

/** Reads a whole page or feed, in the encoding that is given, declared or detected. */
export async function readDocument({ name, blocks, contentType }: Source, given?: string): Promise<TextDocument> {
  const bytes = await readAll(blocks, LIMITS.documentBytes, name);
  const encoding = given ?? (await encodingOf(bytes, contentType));
  const iconv = await converterFor(encoding);
  try {
    return { text: iconv.decode(bytes, encoding, { fatal: true }), encoding, damaged: false };
  } catch {
    return { text: iconv.decode(bytes, encoding), encoding, damaged: true };
  }
}
