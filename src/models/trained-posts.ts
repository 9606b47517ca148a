import { type Tensors, vector } from "../learn/safetensors.ts";
import { fingerprint } from "../text/hash.ts";
import { tensorData } from "./model-file.ts";

const NAME = "trained.posts";

/** Fingerprints of the normalised texts that a model was trained on with labels. */
export function trainedPosts(tensors: Tensors): Set<number> {
  return new Set(tensorData(tensors, NAME, Float64Array));
}

/** The tensor that records these texts, and those of the model that this one started from. */
export function trainedPostsTensor(texts: readonly string[], earlier: Iterable<number> = []): Tensors {
  return { [NAME]: vector(Float64Array.from(new Set([...earlier, ...texts.map(fingerprint)])).sort()) };
}
