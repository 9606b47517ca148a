import type { Tensors } from "../learn/safetensors.ts";
import { encode } from "../models/encoder/network.ts";
import type { EncoderSettings } from "../models/encoder/settings.ts";
import { tokenBatch } from "../models/encoder/tokeniser.ts";
import type { Weights } from "../models/model-file.ts";
import { Graph, type Value } from "../neural/graph.ts";
import { equalLengths } from "../neural/length-buckets.ts";
import { abs } from "../neural/ops/arithmetic.ts";
import { max } from "../neural/ops/reductions.ts";
import { quantiseDense, smoothingFor, smoothingName } from "../neural/quantised-dense.ts";
import { openSession, type SessionOptions } from "../neural/session.ts";
import { quantiseTable } from "../neural/tables.ts";

/** Each matrix's smoothing, from its inputs on a sample of texts. An encoder that has these computes in eight bits. */
export async function calibrate(
  { settings, tensors }: Weights<EncoderSettings>,
  sample: readonly Int32Array[],
  options: SessionOptions,
): Promise<Tensors> {
  const watched: Record<string, Value> = {};
  encode(new Graph(tensors), settings, {
    watch(matrix, input) {
      watched[matrix] = max(abs(input), [0]);
    },
  });
  const session = await openSession(watched, options);
  const largest: Record<string, Float32Array> = {};
  const lengths = sample.map((text) => text.length);
  for (const rows of equalLengths(lengths, 512)) {
    for (const [matrix, { data }] of Object.entries(await session.run(tokenBatch(rows.map((row) => sample[row]))))) {
      largest[matrix] = largest[matrix]?.map((value, at) => Math.max(value, data[at])) ?? data;
    }
  }
  await session.close();
  const entries = Object.entries(largest);
  return Object.fromEntries(
    entries.map(([matrix, inputs]) => [smoothingName(matrix), smoothingFor(tensors[`${matrix}.weight`], inputs)]),
  );
}

/** A calibrated encoder's tensors at a quarter of their size. */
export async function quantiseEncoder(tensors: Tensors): Promise<Tensors> {
  const quantised = { ...tensors, ...quantiseTable("words", tensors.words) };
  for (const name of Object.keys(tensors)) {
    const matrix = name.replace(/\.weight$/, "");
    if (tensors[smoothingName(matrix)]) Object.assign(quantised, await quantiseDense(tensors, matrix));
  }
  return quantised;
}
