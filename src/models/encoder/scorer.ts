import type { Tensors } from "../../learn/safetensors.ts";
import { Graph } from "../../neural/graph.ts";
import { equalLengths } from "../../neural/length-buckets.ts";
import { openSession, type SessionOptions } from "../../neural/session.ts";
import { tensorData, type Weights } from "../model-file.ts";
import type { Scorer } from "../scorer.ts";
import { deviationOf, LEVELS, meanOf } from "./levels.ts";
import { encode, type NetworkOptions } from "./network.ts";
import type { EncoderSettings } from "./settings.ts";
import { openTokeniser, tokenBatch } from "./tokeniser.ts";

/** Enough rows for fast matrix products, and few enough to stay in the processor's cache. */
const TOKENS_A_THREAD = 384;

export interface Encoder {
  /** For each text's ids, the share of judges expected at each level. */
  shares(texts: readonly Int32Array[]): Promise<number[][]>;
  close(): Promise<void>;
}

/** `levelLogits` and a softmax. ONNX Runtime would add a lone row's products in another order than a batch's. */
function headOf(tensors: Tensors): (state: Float32Array) => number[] {
  const [matrix, bias] = ["head.weight", "head.bias"].map((name) => tensorData(tensors, name, Float32Array));
  return (state) => {
    const logits = Array.from(bias);
    for (let at = 0; at < matrix.length; at++)
      logits[at % LEVELS.length] += state[(at / LEVELS.length) | 0] * matrix[at];
    const odds = logits.map((logit) => Math.exp(logit - Math.max(...logits)));
    const total = odds.reduce((sum, value) => sum + value);
    return odds.map((value) => value / total);
  };
}

export async function openEncoder(
  { settings, tensors }: Weights<EncoderSettings>,
  options: SessionOptions & Pick<NetworkOptions, "rank">,
): Promise<Encoder> {
  const { width } = settings;
  const head = headOf(tensors);
  const session = await openSession({ states: encode(new Graph(tensors), settings, options) }, options);
  return {
    async shares(texts) {
      const shares = new Array<number[]>(texts.length);
      const lengths = texts.map((text) => text.length);
      for (const rows of equalLengths(lengths, TOKENS_A_THREAD * options.threads)) {
        const { states } = await session.run(tokenBatch(rows.map((row) => texts[row])));
        for (const [at, row] of rows.entries()) shares[row] = head(states.data.subarray(at * width, (at + 1) * width));
      }
      return shares;
    },
    close: session.close,
  };
}

export async function openEncoderScorer(weights: Weights<EncoderSettings>, options: SessionOptions): Promise<Scorer> {
  const tokenise = openTokeniser(weights);
  const encoder = await openEncoder(weights, options);
  return {
    reads: {},
    async predict(posts) {
      const shares = await encoder.shares(posts.map(({ text }) => tokenise(text)));
      const scores = shares.map(meanOf);
      return weights.settings.disagreement ? { scores, disagreements: shares.map(deviationOf) } : { scores };
    },
    close: encoder.close,
  };
}
