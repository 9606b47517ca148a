import type { Value } from "./graph.ts";
import { add, div, mul, sqrt, sub } from "./ops/arithmetic.ts";

/** A rule for updating one weight, written as graph operations. */
export interface Optimiser {
  /** How many tensors of a weight's shape it remembers. They start at zero. */
  slots: number;
  /** The numbers that `update` needs at a step, counted from 1, given that step's learning rate. */
  scalars(step: number, rate: number): number[];
  /** The new weight, followed by the new slots. */
  update(weight: Value, gradient: Value, slots: readonly Value[], scalars: readonly Value[]): Value[];
}

function blend(average: Value, latest: Value, keep: number): Value {
  return add(mul(average, keep), mul(latest, 1 - keep));
}

/** Loshchilov and Hutter's AdamW. Only matrices decay, so biases and gains do not. */
export function adamW({ beta1 = 0.9, beta2 = 0.999, epsilon = 1e-8, decay = 0.01 } = {}): Optimiser {
  return {
    slots: 2,
    scalars(step, rate) {
      // Both bias corrections fold into scalars, which saves two passes over every weight.
      const root = Math.sqrt(1 - beta2 ** step);
      return [(rate * root) / (1 - beta1 ** step), epsilon * root, 1 - rate * decay];
    },
    update(weight, gradient, [oldMean, oldSquare], [size, floor, shrink]) {
      const mean = blend(oldMean, gradient, beta1);
      const square = blend(oldSquare, mul(gradient, gradient), beta2);
      const kept = weight.shape.length > 1 && decay > 0 ? mul(weight, shrink) : weight;
      return [sub(kept, mul(div(mean, add(sqrt(square), floor)), size)), mean, square];
    },
  };
}

/** Zeiler's Adadelta. Its usual learning rate is 1. */
export function adadelta({ rho = 0.95, epsilon = 1e-6 } = {}): Optimiser {
  return {
    slots: 2,
    scalars: (_, rate) => [rate],
    update(weight, gradient, [oldSquare, oldMoves], [rate]) {
      const square = blend(oldSquare, mul(gradient, gradient), rho);
      const move = mul(gradient, sqrt(div(add(oldMoves, epsilon), add(square, epsilon))));
      return [sub(weight, mul(move, rate)), square, blend(oldMoves, mul(move, move), rho)];
    },
  };
}
