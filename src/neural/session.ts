import type { Tensor as OnnxTensor } from "onnxruntime-web";
import { type Random, seeded } from "../learn/random.ts";
import type { Tensor, Tensors } from "../learn/safetensors.ts";
import { dropoutMask } from "./dropout-masks.ts";
import { encodeGraph, OUTPUT_PREFIX } from "./encode-graph.ts";
import type { Graph, Source, Value } from "./graph.ts";
import { loadRuntime, type RuntimeName } from "./runtime.ts";
import { countOf, resolveShape } from "./shape.ts";
import { gatherRows, scalesName } from "./tables.ts";

export interface SessionOptions {
  threads: number;
  /** Forces the WebAssembly build when `"web"`. */
  runtime?: RuntimeName;
}

/** A graph that is ready to run. */
export interface Session<Name extends string = string> {
  /** Computes the outputs for one batch, on the calling thread. `random` chooses what dropout drops. */
  run(batch: Tensors, random?: Random): Promise<Record<Name, Tensor<Float32Array>>>;
  close(): Promise<void>;
}

/** The sizes that this batch gives to the names in its inputs' shapes. */
function sizesOf(inputs: Graph["inputs"], batch: Tensors): Map<string, number> {
  const sizes = new Map<string, number>();
  for (const [name, { shape }] of Object.entries(batch)) {
    inputs.get(name)?.value.shape.forEach((size, axis) => {
      if (typeof size === "string") sizes.set(size, shape[axis]);
    });
  }
  return sizes;
}

/**
 * Compiles the part of a graph that `outputs` need.
 *
 * @example
 * const graph = new Graph(weights);
 * const session = await openSession({ y: dense(graph.input("x", ["batch", 8]), "out", 1) }, { threads: 1 });
 * const { y } = await session.run({ x: { shape: [2, 8], data: new Float32Array(16) } });
 */
export async function openSession<Name extends string>(
  outputs: Record<Name, Value>,
  { threads, runtime }: SessionOptions,
): Promise<Session<Name>> {
  const { graph } = Object.values<Value>(outputs)[0];
  const { inputs, weights } = graph;
  const { model, reads } = encodeGraph(graph, outputs);
  const { onnx } = await loadRuntime(runtime);
  const session = await onnx.InferenceSession.create(model, {
    intraOpNumThreads: threads,
    logSeverityLevel: 3,
    // A plan for each new shape would be kept for ever.
    enableMemPattern: false,
    extra: { session: { intra_op: { allow_spinning: "0" } } },
  });

  function fill(value: Value, source: Source, batch: Tensors, sizes: Map<string, number>, random: Random): Tensor {
    const given = (name: string) => {
      if (batch[name]) return batch[name];
      throw new Error(`The batch lacks its input "${name}".`);
    };
    if (source.from === "batch") return given(value.name);
    if (source.from === "weight") return weights[source.weight];
    const shape = resolveShape(value.shape, sizes);
    if (source.from === "sizes") return { shape, data: BigInt64Array.from(resolveShape(source.of, sizes), BigInt) };
    if (source.from === "dropout") return { shape, data: dropoutMask(countOf(shape) as number, source.rate, random) };
    const ids = given(source.ids).data as Int32Array;
    return { shape, data: gatherRows(weights[source.table], ids, weights[scalesName(source.table)]) };
  }

  const fed = [...inputs.values()].filter(({ value }) => reads.includes(value.name));
  return {
    async run(batch, random = seeded(0)) {
      const sizes = sizesOf(inputs, batch);
      const feeds: Record<string, OnnxTensor> = {};
      for (const { value, source } of fed) {
        const { shape, data } = fill(value, source, batch, sizes, random);
        feeds[value.name] = new onnx.Tensor(value.type, data as Float32Array, shape);
      }
      const results = Object.entries(await session.run(feeds));
      return Object.fromEntries(
        results.map(([name, { dims, data }]) => [name.slice(OUTPUT_PREFIX.length), { shape: dims, data }]),
      ) as Record<Name, Tensor<Float32Array>>;
    },
    close: () => session.release(),
  };
}
