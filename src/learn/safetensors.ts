const TYPES = {
  F64: Float64Array,
  F32: Float32Array,
  I64: BigInt64Array,
  I32: Int32Array,
  U32: Uint32Array,
  I16: Int16Array,
  U16: Uint16Array,
  I8: Int8Array,
  U8: Uint8Array,
} as const;

type TypeName = keyof typeof TYPES;

export type TensorData = (typeof TYPES)[TypeName]["prototype"];

export interface Tensor<Data extends TensorData = TensorData> {
  shape: readonly number[];
  data: Data;
}

export type Tensors = Record<string, Tensor>;

/** Where a tensor lies, counted from the end of the header. */
export interface TensorEntry {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

export interface Header {
  metadata: Record<string, string>;
  entries: Record<string, TensorEntry>;
  /** The offset in the file at which the tensors start. */
  dataStart: number;
}

/** The format's own limit. */
const MAX_HEADER_BYTES = 100_000_000;

export function vector<Data extends TensorData>(data: Data): Tensor<Data> {
  return { shape: [data.length], data };
}

export function bytesOf(data: TensorData): Uint8Array {
  return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
}

/** A safetensors file in pieces, the header and then each tensor, none of them copied. */
export function encodeSafetensors(tensors: Tensors, metadata: Record<string, string> = {}): Uint8Array[] {
  // The format allows no gaps, so widest first is what keeps every tensor aligned.
  const ordered = Object.entries(tensors).sort(([, a], [, b]) => b.data.BYTES_PER_ELEMENT - a.data.BYTES_PER_ELEMENT);
  const header: Record<string, unknown> = { __metadata__: metadata };
  let end = 0;
  for (const [name, { shape, data }] of ordered) {
    const dtype = (Object.keys(TYPES) as TypeName[]).find((type) => data instanceof TYPES[type]);
    header[name] = { dtype, shape, data_offsets: [end, end + data.byteLength] };
    end += data.byteLength;
  }
  const json = new TextEncoder().encode(JSON.stringify(header));
  const head = new Uint8Array(8 + Math.ceil(json.length / 8) * 8).fill(0x20);
  new DataView(head.buffer).setBigUint64(0, BigInt(head.length - 8), true);
  head.set(json, 8);
  return [head, ...ordered.map(([, { data }]) => bytesOf(data))];
}

/** The offset at which the tensors start, from a file's first nine bytes; undefined if it is not safetensors. */
export function dataStartOf(bytes: Uint8Array): number | undefined {
  if (bytes[8] !== 0x7b) return undefined;
  const length = Number(new DataView(bytes.buffer, bytes.byteOffset).getBigUint64(0, true));
  return length <= MAX_HEADER_BYTES ? 8 + length : undefined;
}

/** Reads the header from bytes that hold at least all of it. Throws an error whose message completes "the file…". */
export function decodeHeader(bytes: Uint8Array): Header {
  const dataStart = dataStartOf(bytes);
  if (dataStart === undefined) throw new Error("is not in the safetensors format");
  if (dataStart > bytes.length) throw new Error("is cut short");
  try {
    const { __metadata__: metadata, ...entries } = JSON.parse(new TextDecoder().decode(bytes.subarray(8, dataStart)));
    return { metadata: metadata ?? {}, entries, dataStart };
  } catch {
    throw new Error("has a damaged header");
  }
}

/** One tensor from its own bytes, which it shares where they are aligned. */
export function decodeTensor({ dtype, shape }: TensorEntry, bytes: Uint8Array): Tensor {
  if (!Object.hasOwn(TYPES, dtype)) throw new Error(`has a tensor of the unsupported type ${dtype}`);
  const Type = TYPES[dtype as TypeName];
  const length = shape.reduce((product, size) => product * size, 1);
  if (length * Type.BYTES_PER_ELEMENT !== bytes.length) throw new Error("is cut short");
  const aligned = bytes.byteOffset % Type.BYTES_PER_ELEMENT === 0 ? bytes : new Uint8Array(bytes);
  return { shape, data: new Type(aligned.buffer as ArrayBuffer, aligned.byteOffset, length) };
}

/** Every tensor of a whole file. */
export function decodeTensors(bytes: Uint8Array, { entries, dataStart }: Header = decodeHeader(bytes)): Tensors {
  const tensors: Tensors = Object.create(null);
  for (const [name, entry] of Object.entries(entries)) {
    const [start, end] = entry.data_offsets;
    tensors[name] = decodeTensor(entry, bytes.subarray(dataStart + start, dataStart + end));
  }
  return tensors;
}
