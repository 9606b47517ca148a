import { type Tensor, type Tensors, vector } from "../../learn/safetensors.ts";
import { LANES, lengthFeatures, TAPS, TOP_LEVEL } from "../../models/fast/convolution.ts";
import { type Graph, type Value, withGradient } from "../../neural/graph.ts";
import { dense } from "../../neural/layers.ts";
import { relu, tanh } from "../../neural/ops/activations.ts";
import { add, div, mul, sub } from "../../neural/ops/arithmetic.ts";
import { max } from "../../neural/ops/reductions.ts";
import { pickRows } from "../../neural/ops/rows.ts";
import { concat, slice, split } from "../../neural/ops/shaping.ts";

export const FILTERS = 64;
const HIDDEN = 256;
/** Batches are padded to a multiple of this, since each length has a graph of its own. */
const PADDING = 4;

/** Each piece's taps, from -1 to 1 in four bits, as a function of its pretrained embedding. */
export function tapsOf(graph: Graph, ids: Value): Value {
  const embedded = graph.lookup("base", graph.weights.base.shape as [number, number], ids);
  const smooth = tanh(mul(dense(relu(dense(embedded, "hidden", HIDDEN)), "taps", TAPS * FILTERS), 0.5));
  const half = TOP_LEVEL / 2;
  const levels = graph.node("Round", [mul(add(smooth, 1), half)], smooth.shape);
  // The network learns with the rounding that it will ship with; the gradient passes as if there were none.
  return withGradient(sub(div(levels, half), 1), [smooth], (gradient) => [gradient]);
}

/** The logit of the score, and the disagreement, for texts padded to `length` pieces. */
export function outputsOf(graph: Graph, length: number): { logit: Value; disagreement: Value } {
  // Taps are most of the work, so a piece that is in a batch many times has them made once.
  const distinct = tapsOf(graph, graph.input("pieces", ["pieces"], "int32"));
  const taps = split(pickRows(distinct, graph.input("ids", ["batch", length], "int32")), 2, Array(TAPS).fill(FILTERS));
  const windows = length - TAPS + 1;
  const sums = taps
    .map((tap, at) => slice(tap, 1, at, at + windows))
    .reduce(add, graph.input("padding", ["batch", windows, 1]));
  const features = concat([sub(max(sums, [1]), 1), graph.input("lengths", ["batch", 2])], 1);
  return { logit: dense(features, "score", 1), disagreement: dense(features, "disagreement", 1) };
}

export const paddedLength = (texts: readonly Int32Array[]): number =>
  PADDING * Math.ceil(Math.max(...texts.map((text) => text.length)) / PADDING);

/** The inputs of `outputsOf`, from each text's pieces between their markers. */
export function batchOf(texts: readonly Int32Array[]): Tensors {
  const length = paddedLength(texts);
  const windows = length - TAPS + 1;
  const ids = new Int32Array(texts.length * length);
  const places = new Map<number, number>();
  // Low enough that a window beyond the text's end is never the largest.
  const padding = new Float32Array(texts.length * windows).fill(-3 * TAPS);
  for (const [row, text] of texts.entries()) {
    for (const [at, piece] of text.entries()) {
      if (!places.has(piece)) places.set(piece, places.size);
      ids[row * length + at] = places.get(piece) as number;
    }
    padding.fill(0, row * windows, row * windows + text.length - TAPS + 1);
  }
  return {
    pieces: vector(Int32Array.from(places.keys())),
    ids: { shape: [texts.length, length], data: ids },
    padding: { shape: [texts.length, windows, 1], data: padding },
    lengths: {
      shape: [texts.length, 2],
      data: Float32Array.from(texts.flatMap((text) => lengthFeatures(text.length - 2))),
    },
  };
}

/** The result of `tapsOf` for every piece, as the model file holds it. */
export function packTaps({ shape: [pieces], data }: Tensor<Float32Array>): Tensor {
  const packed = new Int32Array(data.length / LANES);
  for (let at = 0; at < data.length; at++) {
    packed[Math.floor(at / LANES)] |= Math.round(((data[at] + 1) * TOP_LEVEL) / 2) << (4 * (at % LANES));
  }
  return { shape: [pieces, TAPS, FILTERS / LANES], data: packed };
}
