import { adapter } from "../../neural/adapter.ts";
import type { Graph, Value } from "../../neural/graph.ts";
import { normal } from "../../neural/initialisers.ts";
import { dense, dropout, layerNorm } from "../../neural/layers.ts";
import { gelu, maskedSoftmax, softmax } from "../../neural/ops/activations.ts";
import { add } from "../../neural/ops/arithmetic.ts";
import { matmul } from "../../neural/ops/matmul.ts";
import { asRows, reshape, slice, split, transpose } from "../../neural/ops/shaping.ts";
import { quantisedDense, smoothingName } from "../../neural/quantised-dense.ts";
import { countOf } from "../../neural/shape.ts";
import { LEVELS } from "./levels.ts";
import type { EncoderSettings } from "./settings.ts";

export interface NetworkOptions {
  dropout?: number;
  /** The rank of the adapter beside each matrix that should have one. */
  rank?(matrix: string): number | undefined;
  /** Is shown what goes into each matrix. */
  watch?(matrix: string, input: Value): void;
}

/**
 * BERT's architecture, which RoBERTa and XLM-R share, as far as the first token's last state: one row a text.
 * It reads `tokenBatch`'s inputs. Only training pads, so only training masks.
 */
export function encode(graph: Graph, settings: EncoderSettings, options: NetworkOptions = {}): Value {
  const { layers, width, heads, inner, vocabulary, tokens, epsilon } = settings;
  const drop = (x: Value) => dropout(x, options.dropout ?? 0);
  const mask = graph.training && reshape(graph.input("mask", ["batch", "length"]), ["batch", 1, 1, "length"]);

  function project(x: Value, name: string, outputs: number): Value {
    options.watch?.(name, x);
    const y = graph.weights[smoothingName(name)] ? quantisedDense(x, name, outputs) : dense(x, name, outputs);
    const rank = options.rank?.(name);
    return rank ? add(y, adapter(x, name, outputs, rank)) : y;
  }

  function attend(x: Value, name: string, firstOnly: boolean): Value {
    const size = width / heads;
    const byHead = (part: Value) => transpose(reshape(part, ["batch", "length", heads, size]), [0, 2, 1, 3]);
    const [queries, keys, values] = split(project(x, name, 3 * width), 1, [width, width, width]).map(byHead);
    const fits = matmul(firstOnly ? slice(queries, 2, 0, 1) : queries, keys, { flipB: true, factor: size ** -0.5 });
    const mixed = transpose(matmul(drop(mask ? maskedSoftmax(fits, mask) : softmax(fits)), values), [0, 2, 1, 3]);
    return reshape(mixed, [countOf(mixed.shape.slice(0, 2)), width]);
  }

  const words = graph.lookup("words", [vocabulary, width], graph.input("ids", ["batch", "length"], "int32"));
  const places = graph.lookup("places", [tokens, width], graph.input("places", ["length"], "int32"));
  let x = drop(layerNorm(asRows(add(words, places)), "start", epsilon));
  for (let layer = 0; layer < layers; layer++) {
    // Nothing reads the other tokens' last states, so they are not computed.
    const last = layer === layers - 1;
    const attended = attend(x, `${layer}.attend`, last);
    if (last) x = asRows(slice(reshape(x, ["batch", "length", width]), 1, 0, 1));
    x = layerNorm(add(x, drop(project(attended, `${layer}.mix`, width))), `${layer}.mixed`, epsilon);
    const wide = gelu(project(x, `${layer}.widen`, inner));
    x = layerNorm(add(x, drop(project(wide, `${layer}.narrow`, width))), `${layer}.end`, epsilon);
  }
  return x;
}

/** For each text, a logit for each level of judgement. */
export function levelLogits(states: Value): Value {
  return dense(states, "head", LEVELS.length, normal(0.02));
}
