import type { Tensors } from "../../learn/safetensors.ts";
import { Graph } from "../../neural/graph.ts";
import { sigmoid } from "../../neural/ops/activations.ts";
import { openSession, type SessionOptions } from "../../neural/session.ts";
import { batchInputs } from "./batch-inputs.ts";
import type { Features } from "./features.ts";
import { hybridNetwork } from "./network.ts";
import type { HybridSettings } from "./settings.ts";

/** So many posts go through the network at once. */
export const POSTS_A_RUN = 256;

/** A trained network, from features to scores. */
export interface Predictor {
  predict(posts: readonly Features[]): Promise<Float32Array>;
  close(): Promise<void>;
}

export async function openPredictor(
  settings: HybridSettings,
  tensors: Tensors,
  options: SessionOptions,
): Promise<Predictor> {
  const session = await openSession({ scores: sigmoid(hybridNetwork(new Graph(tensors), settings)) }, options);
  const inputs = batchInputs(settings, tensors);
  return {
    async predict(posts) {
      const scores = new Float32Array(posts.length);
      for (let start = 0; start < posts.length; start += POSTS_A_RUN) {
        scores.set((await session.run(inputs(posts.slice(start, start + POSTS_A_RUN)))).scores.data, start);
      }
      return scores;
    },
    close: session.close,
  };
}
