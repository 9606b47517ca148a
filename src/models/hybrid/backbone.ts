import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { BaitmeterError } from "../../error.ts";
import { bytesOf } from "../../learn/safetensors.ts";
import { Graph } from "../../neural/graph.ts";
import { PICTURE_NETWORKS } from "../../neural/picture-networks.ts";
import { pretrainedFile } from "../../neural/pretrained-file.ts";
import { readTensors } from "../../neural/read-tensors.ts";
import { openSession, type SessionOptions } from "../../neural/session.ts";
import { type Preparation, pixelsOf, SIDE } from "./pixels.ts";

/** A pretrained network that turns pictures into features. */
export interface Backbone {
  width: number;
  /** Changes with the weights, and with how pictures are prepared for them. */
  checksum: string;
  /** Undefined for a picture that cannot be decoded. */
  features(picture: Uint8Array): Promise<Float32Array | undefined>;
  close(): Promise<void>;
}

async function readConfig(source: string) {
  const text = await readFile(await pretrainedFile(source, "config.json"), "utf8");
  try {
    const { architecture, pretrained_cfg } = JSON.parse(text);
    const { crop_pct, interpolation, mean, std }: Preparation = pretrained_cfg;
    const network = PICTURE_NETWORKS.get(architecture);
    if (network) return { network, preparation: { crop_pct, interpolation, mean, std } };
  } catch {
    // Any other config.json gets the same answer as another architecture's.
  }
  throw new BaitmeterError(
    `${source} is not a timm model of a known architecture: use ${[...PICTURE_NETWORKS.keys()].join(", ")}.`,
  );
}

/** `source` is a timm model's name on the Hugging Face hub, or a folder that holds one. */
export async function openBackbone(source: string, options: SessionOptions): Promise<Backbone> {
  const { network, preparation } = await readConfig(source);
  const { tensors } = await readTensors(await pretrainedFile(source, "model.safetensors"));
  const hash = createHash("sha256").update(JSON.stringify(preparation));
  for (const name of Object.keys(tensors).sort()) hash.update(bytesOf(tensors[name].data));
  const shape = [1, 3, SIDE, SIDE];
  const output = network(new Graph(tensors).input("picture", shape));
  const session = await openSession({ output }, options);
  return {
    width: output.shape[1] as number,
    checksum: hash.digest("hex").slice(0, 16),
    async features(picture) {
      const data = await pixelsOf(picture, preparation);
      return data && (await session.run({ picture: { shape, data } })).output.data;
    },
    close: session.close,
  };
}
