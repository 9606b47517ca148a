import { open } from "node:fs/promises";
import { BaitmeterError, messageOf } from "../error.ts";
import {
  dataStartOf,
  decodeHeader,
  decodeTensor,
  type Tensor,
  type TensorEntry,
  type Tensors,
} from "../learn/safetensors.ts";

function fromHalf(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
  const size = exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15);
  return bits & 0x8000 ? -size : size;
}

function widened(entry: TensorEntry, bytes: Uint8Array): Tensor {
  if (entry.dtype !== "F16" && entry.dtype !== "BF16") return decodeTensor(entry, bytes);
  const halves = decodeTensor({ ...entry, dtype: "U16" }, bytes).data as Uint16Array;
  const data =
    entry.dtype === "F16"
      ? new Float32Array(halves).map(fromHalf)
      : new Float32Array(new Uint32Array(halves).map((bits) => bits << 16).buffer);
  return { shape: entry.shape, data };
}

/** Reads a safetensors file of any size, one tensor at a time. Sixteen-bit floats become 32-bit ones. */
export async function readTensors(
  path: string,
  wanted: (name: string) => boolean = () => true,
): Promise<{ tensors: Tensors; metadata: Record<string, string> }> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const read = async (start: number, end: number) => {
      if (end > size) throw new Error("is cut short");
      return (await file.read(new Uint8Array(end - start), 0, end - start, start)).buffer;
    };
    const { metadata, entries, dataStart } = decodeHeader(await read(0, dataStartOf(await read(0, 9)) ?? 9));
    const tensors: Tensors = Object.create(null);
    for (const [name, entry] of Object.entries(entries)) {
      const [start, end] = entry.data_offsets;
      if (wanted(name)) tensors[name] = widened(entry, await read(dataStart + start, dataStart + end));
    }
    return { tensors, metadata };
  } catch (error) {
    throw new BaitmeterError(`${path} ${messageOf(error)}: delete it or replace it with a whole copy.`);
  } finally {
    await file.close();
  }
}
