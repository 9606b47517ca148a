import { BaitmeterError, messageOf } from "../error.ts";
import { scramble } from "../learn/random.ts";
import {
  bytesOf,
  decodeHeader,
  decodeTensors,
  encodeSafetensors,
  type TensorData,
  type Tensors,
} from "../learn/safetensors.ts";
import { hashText } from "../text/hash.ts";
import { TEXT_RULES } from "../text/normalise.ts";

/** The newest layout that this release reads, and the one that it writes. */
export const FORMAT_VERSION = 1;

export type Kind = "linear" | "hybrid" | "encoder" | "fast";

/** A bundled model's name, a model file's path, or its bytes. */
export type ModelSource = string | Uint8Array | ArrayBuffer;

/** What a trainer makes and a scorer is opened from. `settings` must survive JSON. */
export interface Weights<Settings = unknown> {
  kind: Kind;
  settings: Settings;
  tensors: Tensors;
  /** A pretrained network that scoring needs and the file does not hold. */
  backbone?: string;
}

/** Weights with what is said about them. */
export interface ModelContent<Settings = unknown> extends Weights<Settings> {
  name: string;
  credits: readonly string[];
}

export interface ModelFile<Settings = unknown> extends ModelContent<Settings> {
  /** The name and checksum, such as `linear@3f2a9c1b`. */
  id: string;
}

/** Eight hex digits that change with any weight or setting. It finds damage, not forgery. */
function checksum(settings: string, tensors: Tensors): string {
  let hash = hashText(settings);
  for (const name of Object.keys(tensors).sort()) {
    const { shape, data } = tensors[name];
    const bytes = bytesOf(data);
    hash = hashBytes(bytes.byteOffset % 4 === 0 ? bytes : bytes.slice(), hashText(`${name}${shape}`, hash));
  }
  return (scramble(hash) >>> 0).toString(16).padStart(8, "0");
}

function hashBytes(aligned: Uint8Array, start: number): number {
  const words = new Int32Array(aligned.buffer, aligned.byteOffset, aligned.length >>> 2);
  let hash = start;
  for (let at = 0; at < words.length; at++) hash = Math.imul(((hash << 13) | (hash >>> 19)) ^ words[at], 0x5bd1e995);
  return hashText(aligned.subarray(words.length * 4).join(), hash);
}

export function encodeModel({ kind, name, settings, tensors, credits, backbone }: ModelContent): Uint8Array[] {
  const json = JSON.stringify(settings);
  return encodeSafetensors(tensors, {
    format: "baitmeter",
    version: String(FORMAT_VERSION),
    textRules: String(TEXT_RULES),
    kind,
    name,
    checksum: checksum(json, tensors),
    credits: JSON.stringify(credits),
    settings: json,
    ...(backbone && { backbone }),
  });
}

/** Reads a model from its file's bytes. `label` is what error messages call it. */
export function decodeModel(source: Uint8Array | ArrayBuffer, label: string): ModelFile {
  try {
    const bytes = ArrayBuffer.isView(source) ? source : new Uint8Array(source);
    const header = decodeHeader(bytes);
    const { format, version, textRules, kind, name, credits, settings, backbone } = header.metadata;
    if (format !== "baitmeter") throw new Error("holds another program's weights, not a Baitmeter model");
    for (const [what, found, known] of [
      ["format", version, FORMAT_VERSION],
      ["text rules", textRules, TEXT_RULES],
    ] as const) {
      if (Number(found) <= known) continue;
      throw new BaitmeterError(
        `${label} has ${what} version ${found}, newer than this release's ${known}: upgrade baitmeter to open it.`,
      );
    }
    const tensors = decodeTensors(bytes, header);
    if (checksum(settings, tensors) !== header.metadata.checksum) throw new Error("is damaged (its checksum is wrong)");
    const id = `${name}@${header.metadata.checksum}`;
    return {
      id,
      name,
      kind: kind as Kind,
      settings: JSON.parse(settings),
      credits: JSON.parse(credits),
      backbone,
      tensors,
    };
  } catch (error) {
    if (error instanceof BaitmeterError) throw error;
    throw new BaitmeterError(`${label} ${messageOf(error)}: use a whole file that \`baitmeter train\` wrote.`);
  }
}

/** The numbers of a named tensor, which must be of the given type. */
export function tensorData<Data extends TensorData>(
  tensors: Tensors,
  name: string,
  type: abstract new (length: number) => Data,
): Data {
  const data = tensors[name]?.data;
  if (data instanceof type) return data;
  throw new BaitmeterError(`The model file lacks its tensor "${name}": train it again.`);
}
