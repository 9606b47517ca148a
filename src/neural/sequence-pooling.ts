import type { Value } from "./graph.ts";
import { glorot } from "./initialisers.ts";
import type { Lanes } from "./lanes.ts";
import { dense } from "./layers.ts";
import { maskedSoftmax, tanh } from "./ops/activations.ts";
import { sub } from "./ops/arithmetic.ts";
import { matmul } from "./ops/matmul.ts";
import { moveRows } from "./ops/rows.ts";
import { asRows, concat, reshape, slice, split } from "./ops/shaping.ts";

/**
 * Additive attention: each sequence's states, weighted by a softmax of `tanh(projection) · query`, as
 * [batch, width]. An empty sequence gives zeros.
 */
export function attend(states: Value, { unpack, mask }: Lanes, name: string, units: number): Value {
  const query = states.graph.weight(`${name}.query`, [units, 1], glorot);
  const scores = matmul(tanh(dense(asRows(states), name, units)), query);
  const shares = maskedSoftmax(reshape(moveRows(scores, unpack), mask.shape), mask);
  return asRows(matmul(shares, moveRows(states, unpack)));
}

/** What each direction of a BiLSTM holds once it has read the whole sequence, as [batch, width]. */
export function finalStates(states: Value, { unpack, mask }: Lanes): Value {
  const { graph } = states;
  const units = (states.shape[2] as number) / 2;
  const [forward, backward] = split(moveRows(states, unpack), 2, [units, units]);
  const followed = graph.node("Pad", [mask, graph.integers([-1, 1]), undefined, graph.integers([2])], mask.shape);
  return asRows(concat([matmul(sub(mask, followed), forward), slice(backward, 1, 0, 1)], 2));
}
