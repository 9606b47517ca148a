import { scramble } from "../../src/learn/random.ts";
import type { Tensor, Tensors } from "../../src/learn/safetensors.ts";
import { hashText } from "../../src/text/hash.ts";

/** Numbers within `scale` of `centre` that follow from the name. The script that asks PyTorch makes the same ones. */
export function noise(name: string, shape: readonly number[], scale = 1, centre = 0): Tensor<Float32Array> {
  const data = new Float32Array(shape.reduce((count, size) => count * size, 1));
  const start = hashText(name);
  for (let at = 0; at < data.length; at++) data[at] = (scramble((start + at) | 0) / 2 ** 31) * scale + centre;
  return { shape, data };
}

/** Weights for a timm model, from shapes such as "64x3x7x7". */
export function backboneWeights(shapes: Record<string, string>): Tensors {
  const entries = Object.entries(shapes).map(([name, text]) => {
    const shape = text.split("x").map(Number);
    if (shape.length === 1) return [name, noise(name, shape, 1 / 4, Number(/weight$|running_var$/.test(name)))];
    return [name, noise(name, shape, Math.sqrt(6 / shape.slice(1).reduce((count, size) => count * size)))];
  });
  return Object.fromEntries(entries);
}
