import type { Tensors } from "../learn/safetensors.ts";
import { Graph, type Value } from "./graph.ts";
import { uniform, zeros } from "./initialisers.ts";
import { add } from "./ops/arithmetic.ts";
import { matmul } from "./ops/matmul.ts";
import { openSession } from "./session.ts";

/** A learnt change of low rank to the frozen layer `name` (Hu et al., LoRA). Add it to that layer's result. */
export function adapter(x: Value, name: string, outputs: number, rank: number): Value {
  const inputs = x.shape.at(-1) as number;
  const down = x.graph.weight(`${name}.down`, [inputs, rank], uniform(inputs ** -0.5));
  return matmul(matmul(x, down), x.graph.weight(`${name}.up`, [rank, outputs], zeros));
}

/** The weights with each adapter folded into its layer's matrix. */
export async function mergeAdapters(weights: Tensors): Promise<Tensors> {
  const merged = { ...weights };
  const graph = new Graph();
  const change = matmul(graph.input("down", ["inputs", "rank"]), graph.input("up", ["rank", "outputs"]));
  const matrix = add(graph.input("weight", ["inputs", "outputs"]), change);
  const session = await openSession({ matrix }, { threads: 1 });
  for (const name of Object.keys(weights).filter((key) => key.endsWith(".down"))) {
    const [down, up, weight] = ["down", "up", "weight"].map((part) => name.replace(/down$/, part));
    merged[weight] = (await session.run({ down: weights[down], up: weights[up], weight: weights[weight] })).matrix;
    delete merged[down];
    delete merged[up];
  }
  await session.close();
  return merged;
}
