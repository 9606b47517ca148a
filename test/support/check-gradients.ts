import { expect } from "vitest";
import { gaussian, seeded } from "../../src/learn/random.ts";
import type { Tensor, Tensors } from "../../src/learn/safetensors.ts";
import { gradients } from "../../src/neural/gradients.ts";
import { Graph, typeOf, type Value } from "../../src/neural/graph.ts";
import { mul } from "../../src/neural/ops/arithmetic.ts";
import { sum } from "../../src/neural/ops/reductions.ts";
import { openSession } from "../../src/neural/session.ts";
import { countOf, resolveShape, type Shape } from "../../src/neural/shape.ts";

export function randomTensor(shape: readonly number[], seed = 1): Tensor<Float32Array> {
  const random = seeded(seed);
  return { shape, data: new Float32Array(countOf(shape) as number).map(() => gaussian(random)) };
}

interface Options {
  /** Inputs whose gradients are not checked, such as masks and ids. */
  fixed?: string[];
  /** Shapes with names, for the inputs that should have them. */
  shapes?: Record<string, Shape>;
  weights?: Tensors;
  step?: number;
  tolerance?: number;
}

/** Checks the gradient of `describe`'s result, for each input and each weight that it makes, by central differences. */
export async function checkGradients(
  batch: Tensors,
  describe: (inputs: Record<string, Value>, graph: Graph) => Value,
  { fixed = [], shapes = {}, weights = {}, step = 1 / 256, tolerance = 5e-3 }: Options = {},
): Promise<void> {
  const graph = new Graph(weights, { training: { seed: 1 } });
  const sizes = new Map<string, number>();
  const inputs: Record<string, Value> = {};
  for (const [name, tensor] of Object.entries(batch)) {
    inputs[name] = graph.input(name, shapes[name] ?? tensor.shape, typeOf(tensor));
    for (const [axis, size] of inputs[name].shape.entries())
      if (typeof size === "string") sizes.set(size, tensor.shape[axis]);
  }
  const result = describe(inputs, graph);
  const checked = [...graph.inputs.values()].flatMap(({ value, source }) => {
    if (source.from === "weight") return [{ value, tensor: weights[source.weight] }];
    return source.from === "batch" && !fixed.includes(value.name) ? [{ value, tensor: batch[value.name] }] : [];
  });
  // A random mix of the result's numbers makes every one of them count.
  const feeds = { ...batch, mix: randomTensor(resolveShape(result.shape, sizes), 99) };
  const loss = sum(mul(result, graph.input("mix", result.shape)));
  const found = gradients(
    loss,
    checked.map(({ value }) => value),
  );
  expect(checked.filter((_, at) => !found[at]).map(({ value }) => value.name)).toEqual([]);

  const backward = await openSession<string>({ ...(found as object) }, { threads: 1 });
  const forward = await openSession({ loss }, { threads: 1 });
  const computed = await backward.run(feeds);
  for (const [at, { value, tensor }] of checked.entries()) {
    const data = tensor.data as Float32Array;
    for (let index = 0; index < data.length; index++) {
      const original = data[index];
      const losses: number[] = [];
      for (const moved of [original + step, original - step]) {
        data[index] = moved;
        losses.push((await forward.run(feeds)).loss.data[0]);
      }
      data[index] = original;
      const slope = (losses[0] - losses[1]) / (2 * step);
      const error = Math.abs(computed[at].data[index] - slope) / Math.max(1, Math.abs(slope));
      expect(error, `${value.name}[${index}]`).toBeLessThan(tolerance);
    }
  }
  await Promise.all([backward.close(), forward.close()]);
}
