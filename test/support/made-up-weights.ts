import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scramble } from "../../src/learn/random.ts";
import { encodeSafetensors, type Tensor, type Tensors } from "../../src/learn/safetensors.ts";
import pytorch from "../../src/models/hybrid/fixtures/pytorch.json" with { type: "json" };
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

/** Writes a ResNet-18 with an eighth of the channels, as a timm model's folder. */
export function writeSmallBackbone(folder: string, mean = [0.5, 0.5, 0.5]): string {
  const narrow = (shape: string) => shape.replace(/\d{2,}/g, (size) => String(Number(size) / 8));
  const shapes = Object.entries(pytorch.backbones.resnet18.shapes).map(([name, shape]) => [name, narrow(shape)]);
  const pretrained_cfg = { crop_pct: 0.95, interpolation: "bicubic", mean, std: [0.25, 0.25, 0.25] };
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "config.json"), JSON.stringify({ architecture: "resnet18", pretrained_cfg }));
  const tensors = backboneWeights(Object.fromEntries(shapes));
  writeFileSync(join(folder, "model.safetensors"), Buffer.concat(encodeSafetensors(tensors)));
  return folder;
}
