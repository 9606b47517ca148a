import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { vector } from "../../learn/safetensors.ts";
import type { Backbone } from "../../models/hybrid/backbone.ts";
import type { HybridSettings } from "../../models/hybrid/settings.ts";
import { meanOf } from "../../models/hybrid/standardise.ts";
import type { Example } from "../../post.ts";
import type { Progress, TrainingOptions } from "../trainer.ts";
import { cachedTensors } from "./cached-tensors.ts";

const HUB_NAMES = new Map([
  ["vgg19", "timm/vgg19.tv_in1k"],
  ["resnet18", "timm/resnet18.a1_in1k"],
  ["resnet50", "timm/resnet50.a1_in1k"],
]);
const CAUSES_SHOWN = 3;

export interface PictureFeatures {
  backbone: string;
  about: HybridSettings["pictures"];
  /** For each example, the features of its first picture that can be decoded. */
  features: (Float32Array | undefined)[];
  mean: Float32Array;
}

async function cachedFeatures(backbone: Backbone, picture: Uint8Array): Promise<Float32Array | undefined> {
  const { features } = await cachedTensors("pictures", [backbone.checksum, picture], async () => ({
    features: vector((await backbone.features(picture)) ?? new Float32Array()),
  }));
  return features.data.length > 0 ? (features.data as Float32Array) : undefined;
}

function report(examples: readonly Example[], broken: readonly string[], progress: Progress): void {
  const missing = examples.flatMap(({ id, missingPictures = [] }) =>
    missingPictures.map((cause) => `post ${id}: ${cause}`),
  );
  const named = missing.length + examples.reduce((count, { post }) => count + (post.pictures?.length ?? 0), 0);
  if (named === 0) return;
  const found = named - missing.length - broken.length;
  const ending = found === 0 ? "; the model gets no visual net" : "";
  progress.note(
    `Pictures: ${named} named, ${found} found, ${missing.length} missing, ${broken.length} broken${ending}`,
  );
  for (const causes of [missing, broken]) {
    for (const cause of causes.slice(0, CAUSES_SHOWN)) progress.note(`  ${cause}`);
    if (causes.length > CAUSES_SHOWN) progress.note(`  and ${causes.length - CAUSES_SHOWN} more`);
  }
}

/** Runs the examples' pictures through a backbone, and says how many there were. Undefined if none could be used. */
export async function pictureFeatures(
  examples: readonly Example[],
  name: string,
  { threads, progress }: TrainingOptions,
): Promise<PictureFeatures | undefined> {
  if (!examples.some(({ post }) => post.pictures?.length)) {
    report(examples, [], progress);
    return undefined;
  }
  // A model must find its folder again from wherever it is used.
  const source = HUB_NAMES.get(name) ?? (existsSync(name) ? resolve(name) : name);
  progress.note(`Picture features come from ${source}; --backbone chooses another`);
  const backbone = await (await import("../../models/hybrid/backbone.ts")).openBackbone(source, { threads });
  const features: PictureFeatures["features"] = [];
  const broken: string[] = [];
  try {
    for (const [row, { id, post }] of examples.entries()) {
      let first: Float32Array | undefined;
      for (const [at, picture] of (post.pictures ?? []).entries()) {
        const found = await cachedFeatures(backbone, picture);
        if (!found) broken.push(`post ${id}: picture ${at + 1} cannot be decoded.`);
        first ??= found;
      }
      features.push(first);
      progress.step("picture features", row + 1, examples.length);
    }
  } finally {
    await backbone.close();
  }
  report(examples, broken, progress);
  const usable = features.filter((found) => found !== undefined);
  if (usable.length === 0) return undefined;
  const { width, checksum } = backbone;
  return { backbone: source, about: { width, checksum }, features, mean: meanOf(usable, width) };
}
