import type { Tensor, Tensors } from "../learn/safetensors.ts";

/** The name of the tensor that holds a scale for each row of an 8-bit table, or each column of an 8-bit matrix. */
export function scalesName(weight: string): string {
  return `${weight}.scales`;
}

/** The chosen rows of a table, as floats. A negative id gives zeros. */
export function gatherRows({ shape: [count, width], data }: Tensor, ids: Int32Array, scales?: Tensor): Float32Array {
  const rows = new Float32Array(ids.length * width);
  ids.forEach((id, row) => {
    if (id < 0) return;
    if (id >= count) throw new RangeError(`Row ${id} is outside a table of ${count}.`);
    rows.set((data as Float32Array | Int8Array).subarray(id * width, (id + 1) * width), row * width);
    if (!scales) return;
    const scale = scales.data[id] as number;
    for (let at = row * width; at < (row + 1) * width; at++) rows[at] *= scale;
  });
  return rows;
}

/** Writes rows back to where `gatherRows` took them from. */
export function scatterRows({ shape: [, width], data }: Tensor, ids: Int32Array, rows: Float32Array): void {
  for (let row = 0; row < ids.length; row++) {
    (data as Float32Array).set(rows.subarray(row * width, (row + 1) * width), ids[row] * width);
  }
}

/** One summed row for each distinct id of any of the lookups. */
export function sumRows(
  lookups: readonly { ids: Int32Array; rows: Float32Array }[],
  width: number,
): { ids: Int32Array; rows: Float32Array } {
  const places = new Map<number, number>();
  for (const { ids } of lookups) for (const id of ids) if (id >= 0 && !places.has(id)) places.set(id, places.size);
  const sums = new Float32Array(places.size * width);
  for (const { ids, rows } of lookups) {
    for (let row = 0; row < ids.length; row++) {
      const place = places.get(ids[row]);
      if (place === undefined) continue;
      for (let at = 0; at < width; at++) sums[place * width + at] += rows[row * width + at];
    }
  }
  return { ids: Int32Array.from(places.keys()), rows: sums };
}

/** A table in eight bits with a scale for each row, as tensors that `Graph.lookup` reads under the same name. */
export function quantiseTable(name: string, { shape, data }: Tensor): Tensors {
  const [count, width] = shape;
  const [levels, scales] = [new Int8Array(count * width), new Float32Array(count)];
  for (let row = 0; row < count; row++) {
    const values = (data as Float32Array).subarray(row * width, (row + 1) * width);
    scales[row] = values.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0) / 127 || 1;
    for (let at = 0; at < width; at++) levels[row * width + at] = Math.round(values[at] / scales[row]);
  }
  return { [name]: { shape, data: levels }, [scalesName(name)]: { shape: [count], data: scales } };
}
