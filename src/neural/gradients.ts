import type { Value } from "./graph.ts";
import { add } from "./ops/arithmetic.ts";
import { sameShape } from "./shape.ts";

/** Adds the backward pass to a scalar's graph. The gradient of a value that the scalar does not depend on is undefined. */
export function gradients(loss: Value, values: readonly Value[]): (Value | undefined)[] {
  if (loss.shape.length > 0) throw new Error(`A loss must be a scalar, not of shape [${loss.shape}].`);
  const tape = [...loss.graph.tape];
  const wanted = new Set(values);
  for (const [result, { inputs }] of tape) if (inputs.some((input) => wanted.has(input))) wanted.add(result);

  const found = new Map([[loss, loss.graph.scalar(1)]]);
  for (const [result, { inputs, backward }] of tape.reverse()) {
    const gradient = found.get(result);
    if (!gradient || !wanted.has(result)) continue;
    backward(gradient).forEach((part, at) => {
      const input = inputs[at];
      if (!part || !wanted.has(input)) return;
      if (!sameShape(part.shape, input.shape)) {
        throw new Error(`A gradient has the shape [${part.shape}], but its value has [${input.shape}].`);
      }
      const earlier = found.get(input);
      found.set(input, earlier ? add(earlier, part) : part);
    });
  }
  return values.map((value) => found.get(value));
}
