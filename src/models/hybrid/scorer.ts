import { BaitmeterError } from "../../error.ts";
import type { SessionOptions } from "../../neural/session.ts";
import type { Weights } from "../model-file.ts";
import type { Scorer } from "../scorer.ts";
import type { Backbone } from "./backbone.ts";
import { type Features, featureMaker } from "./features.ts";
import { openPredictor, POSTS_A_RUN } from "./predictor.ts";
import { type HybridSettings, readingOf } from "./settings.ts";

async function backboneOf({ backbone: source, settings }: Weights<HybridSettings>, options: SessionOptions) {
  if (!source) return undefined;
  const backbone = await (await import("./backbone.ts")).openBackbone(source, options);
  if (backbone.checksum === settings.pictures?.checksum) return backbone;
  await backbone.close();
  throw new BaitmeterError(`${source} no longer has the weights that this model was trained with: train it again.`);
}

/** The features of the first picture that can be decoded. An explanation asks for the same ones many times. */
async function firstPicture(
  pictures: readonly Uint8Array[],
  backbone: Backbone,
  seen: Map<Uint8Array, Float32Array | undefined>,
) {
  for (const bytes of pictures) {
    if (!seen.has(bytes)) seen.set(bytes, await backbone.features(bytes));
    if (seen.get(bytes)) return seen.get(bytes);
  }
  return undefined;
}

export async function openHybrid(weights: Weights<HybridSettings>, options: SessionOptions): Promise<Scorer> {
  const { settings, tensors } = weights;
  const featuresOf = featureMaker(settings, tensors);
  const backbone = await backboneOf(weights, options);
  const predictor = await openPredictor(settings, tensors, options);
  return {
    reads: readingOf(settings),
    async predict(posts) {
      const scores = new Float32Array(posts.length);
      for (let start = 0; start < posts.length; start += POSTS_A_RUN) {
        const seen = new Map<Uint8Array, Float32Array | undefined>();
        const batch: Features[] = [];
        for (const post of posts.slice(start, start + POSTS_A_RUN)) {
          batch.push(featuresOf(post, backbone && (await firstPicture(post.pictures, backbone, seen))));
        }
        scores.set(await predictor.predict(batch), start);
      }
      return { scores };
    },
    async close() {
      await Promise.all([predictor.close(), backbone?.close()]);
    },
  };
}
