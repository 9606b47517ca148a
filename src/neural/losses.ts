import type { Value } from "./graph.ts";
import { logSoftmax, softplus } from "./ops/activations.ts";
import { mul, neg, sub } from "./ops/arithmetic.ts";
import { sum } from "./ops/reductions.ts";

/** One loss a row, from logits and the true share of each class along the last axis. */
export function crossEntropy(logits: Value, shares: Value): Value {
  return neg(sum(mul(logSoftmax(logits), shares), [-1]));
}

/** One loss a logit, from targets between 0 and 1. */
export function binaryCrossEntropy(logits: Value, targets: Value): Value {
  return sub(softplus(logits), mul(logits, targets));
}
