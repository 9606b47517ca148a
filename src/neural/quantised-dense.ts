import type { Tensor, Tensors } from "../learn/safetensors.ts";
import { Graph, type Value, withGradient } from "./graph.ts";
import { abs, add, div, mul } from "./ops/arithmetic.ts";
import { max } from "./ops/reductions.ts";
import { reshape, transpose } from "./ops/shaping.ts";
import { openSession } from "./session.ts";
import { scalesName } from "./tables.ts";

/** With larger weights, AVX2 processors saturate when they add two products of bytes, and other processors don't. */
const WEIGHT_LIMIT = 63;
const INPUT_LIMIT = 127;
const INPUT_ZERO = 128;

/** A matrix as small integers, with a scale for each column. */
interface Quantised {
  levels: Value;
  scales: Value;
}

/** The name of a layer's factors for each input, which shrink the outsize inputs before they are rounded. */
export function smoothingName(layer: string): string {
  return `${layer}.smoothing`;
}

function stepOf(x: Value, axis: number, limit: number): Value {
  return add(mul(max(abs(x), [axis]), 1 / limit), 1e-30);
}

function quantiseColumns(matrix: Value): Quantised {
  const { graph, shape } = matrix;
  const scales = stepOf(matrix, 0, WEIGHT_LIMIT);
  const zero = graph.constant({ shape: [], data: Int8Array.of(0) });
  return {
    levels: graph.node("QuantizeLinear", [div(matrix, scales), graph.scalar(1), zero], shape, {}, "int8"),
    scales,
  };
}

function smoothed(matrix: Value, smoothing: Value): Quantised {
  return quantiseColumns(div(matrix, reshape(smoothing, [matrix.shape[0], 1])));
}

/** Each row of `x` is rounded on its own scale, so that its result does not depend on the other rows. */
function integerProduct(x: Value, { levels, scales }: Quantised): Value {
  const { graph, shape } = x;
  const steps = stepOf(x, 1, INPUT_LIMIT);
  const zero = graph.once("input zero", () => graph.constant({ shape: [], data: Uint8Array.of(INPUT_ZERO) }));
  const zeros = graph.node("Expand", [zero, graph.integers(steps.shape)], steps.shape, {}, "uint8");
  const bytes = graph.node("QuantizeLinear", [x, steps, zeros], shape, { axis: 0 }, "uint8");
  const inputs = [bytes, levels, graph.scalar(1), scales, zero];
  const product = graph.node("com.microsoft:MatMulIntegerToFloat", inputs, [shape[0], levels.shape[1]]);
  return mul(product, reshape(steps, [shape[0], 1]));
}

/**
 * Like `dense`, for rows, in eight-bit arithmetic, which is about three times as fast. The matrix is either stored
 * by `quantiseDense` or rounded as the graph runs; then gradients pass as if nothing had been rounded.
 */
export function quantisedDense(x: Value, name: string, outputs: number): Value {
  const { graph } = x;
  const inputs = x.shape[1] as number;
  const matrix = graph.weight(`${name}.weight`, [inputs, outputs]);
  const bias = graph.weight(`${name}.bias`, [outputs]);
  const smoothing = graph.weight(smoothingName(name), [inputs]);
  if (matrix.type === "int8") {
    const scales = graph.weight(scalesName(`${name}.weight`), [outputs]);
    return add(integerProduct(mul(x, smoothing), { levels: matrix, scales }), bias);
  }
  const product = withGradient(
    integerProduct(mul(x, smoothing), smoothed(matrix, smoothing)),
    [x, matrix],
    (gradient) => [
      integerProduct(gradient, quantiseColumns(transpose(matrix, [1, 0]))),
      integerProduct(transpose(x, [1, 0]), quantiseColumns(gradient)),
    ],
  );
  return add(product, bias);
}

/**
 * Smoothing for a layer, from the largest size seen of each of its inputs. It shares the trouble of an outsize input
 * equally between the input and its row of weights (Xiao et al., SmoothQuant).
 */
export function smoothingFor({ shape: [, outputs], data }: Tensor, largestInputs: Float32Array): Tensor {
  const factors = largestInputs.map((largest, input) => {
    const row = (data as Float32Array).subarray(input * outputs, (input + 1) * outputs);
    const weight = row.reduce((found, value) => Math.max(found, Math.abs(value)), 0);
    // An input that the sample left near zero may be large in other texts.
    return Math.sqrt(Math.max(weight, 1e-3) / Math.max(largest, 0.5));
  });
  return { shape: [factors.length], data: factors };
}

/** The tensors that store a smoothed layer's matrix in eight bits. */
export async function quantiseDense(weights: Tensors, name: string): Promise<Tensors> {
  const graph = new Graph();
  const batch = { matrix: weights[`${name}.weight`], smoothing: weights[smoothingName(name)] };
  const rounded = smoothed(graph.input("matrix", batch.matrix.shape), graph.input("smoothing", batch.smoothing.shape));
  const session = await openSession({ ...rounded }, { threads: 1 });
  const { levels, scales } = await session.run(batch).finally(session.close);
  return { [`${name}.weight`]: levels, [scalesName(`${name}.weight`)]: scales };
}
