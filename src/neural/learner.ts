import { seeded } from "../learn/random.ts";
import type { Tensor, Tensors } from "../learn/safetensors.ts";
import { hashStep } from "../text/hash.ts";
import { gradients } from "./gradients.ts";
import { Graph, type Value } from "./graph.ts";
import { add, div, mul, sqrt } from "./ops/arithmetic.ts";
import type { Optimiser } from "./optimisers.ts";
import { openSession, type Session, type SessionOptions } from "./session.ts";
import { gatherRows, scatterRows, sumRows } from "./tables.ts";

export interface LearnerOptions extends SessionOptions {
  /** Starting weights, updated as training goes. The network's missing ones are added. */
  weights: Tensors;
  /** Describes the network and returns its scalar loss. It is called once for each bucket that a step names. */
  loss(graph: Graph, bucket: string): Value;
  optimiser: Optimiser;
  seed: number;
  frozen?: (weight: string) => boolean;
  /** Gradients whose joint length exceeds this are scaled down to it. */
  clip?: number;
  /** A multiple of the learning rate for the named weight. */
  pace?: (weight: string) => number;
}

interface Compiled {
  session: Session;
  weights: string[];
  lookups: { output: string; table: string; ids: string }[];
}

function clipped(found: Value[], limit: number): Value[] {
  const [{ graph }] = found;
  const squares = found.map((gradient) => graph.node("ReduceSumSquare", [gradient], [], { keepdims: 0 }));
  const length = graph.node("Max", [sqrt(squares.reduce((a, b) => add(a, b))), graph.scalar(limit)], []);
  const factor = div(graph.scalar(limit), length);
  return found.map((gradient) => mul(gradient, factor));
}

/** Takes training steps: one ONNX run for the forward pass, backward pass and update, and one for each learnt table. */
export class Learner {
  /** The optimiser's memory, under `SLOT:WEIGHT`. */
  readonly state: Tensors = {};
  private readonly compiled = new Map<string, Compiled>();
  private readonly rowUpdaters = new Map<string, Session>();
  private readonly paces = new Set<number>();
  private readonly options: LearnerOptions;

  constructor(options: LearnerOptions) {
    this.options = options;
  }

  /** The weights that steps have changed so far. */
  get learnt(): Tensors {
    const names = Object.keys(this.state).map((slot) => slot.slice(slot.indexOf(":") + 1));
    return Object.fromEntries(names.map((name) => [name, this.options.weights[name]]));
  }

  /** Learns from one batch and returns its loss. `step` counts from 1. */
  async step(batch: Tensors, step: number, rate: number, bucket = ""): Promise<number> {
    const { weights, seed } = this.options;
    const compiled = this.compiled.get(bucket) ?? (await this.compile(bucket));
    const feeds = { ...batch, ...this.state, ...this.scalars(step, rate) };
    const results = await compiled.session.run(feeds, seeded(hashStep(seed, step)));
    for (const name of compiled.weights) {
      weights[name] = results[`new:${name}`];
      for (const slot of this.slotsOf(name)) this.state[slot] = results[slot];
    }
    for (const table of new Set(compiled.lookups.map((lookup) => lookup.table))) {
      const uses = compiled.lookups
        .filter((lookup) => lookup.table === table)
        .map(({ ids, output }) => ({ ids: batch[ids].data as Int32Array, rows: results[output].data }));
      await this.updateRows(table, sumRows(uses, weights[table].shape[1]), step, rate);
    }
    return results.loss.data[0];
  }

  async close(): Promise<void> {
    for (const { session } of this.compiled.values()) await session.close();
    for (const session of this.rowUpdaters.values()) await session.close();
  }

  private slotsOf(weight: string): string[] {
    return Array.from({ length: this.options.optimiser.slots }, (_, slot) => `${slot}:${weight}`);
  }

  private scalars(step: number, rate: number): Tensors {
    const tensors: Tensors = {};
    for (const pace of this.paces) {
      this.options.optimiser.scalars(step, rate * pace).forEach((scalar, at) => {
        tensors[`scalar:${pace}:${at}`] = { shape: [], data: Float32Array.of(scalar) };
      });
    }
    return tensors;
  }

  /** Adds a weight's update to its graph, and returns the outputs that carry it. */
  private update(name: string, weight: Value, gradient: Value): Record<string, Value> {
    const { optimiser, weights } = this.options;
    const { graph } = weight;
    const pace = this.options.pace?.(name) ?? 1;
    this.paces.add(pace);
    const names = this.slotsOf(name);
    const { shape, data } = weights[name];
    for (const slot of names) this.state[slot] ??= { shape, data: new Float32Array(data.length) };
    const slots = names.map((slot) => graph.input(slot, weight.shape));
    const scalars = optimiser.scalars(1, 0).map((_, at) => graph.input(`scalar:${pace}:${at}`, []));
    const updated = optimiser.update(weight, gradient, slots, scalars);
    return Object.fromEntries([`new:${name}`, ...names].map((output, at) => [output, updated[at]]));
  }

  private async compile(bucket: string): Promise<Compiled> {
    const { weights, seed, frozen, clip } = this.options;
    const graph = new Graph(weights, { training: { seed, frozen } });
    const loss = this.options.loss(graph, bucket);
    const learnable = [...graph.inputs.values()].filter(
      ({ source }) => source.from === "weight" || (source.from === "table" && source.learnt),
    );
    const values = learnable.map(({ value }) => value);
    const all = gradients(loss, values);
    const found = all.filter((gradient) => gradient !== undefined);
    const steps = clip ? clipped(found, clip) : found;
    const outputs: Record<string, Value> = { loss };
    const parts: Omit<Compiled, "session"> = { weights: [], lookups: [] };
    for (const [at, { value, source }] of learnable.filter((_, place) => all[place]).entries()) {
      if (source.from === "weight") {
        Object.assign(outputs, this.update(source.weight, value, steps[at]));
        parts.weights.push(source.weight);
      } else if (source.from === "table") {
        outputs[value.name] = steps[at];
        parts.lookups.push({ output: value.name, table: source.table, ids: source.ids });
      }
    }
    const compiled = { ...parts, session: await openSession(outputs, this.options) };
    this.compiled.set(bucket, compiled);
    return compiled;
  }

  /** Updates only the rows that the batch used, so that a step's cost does not grow with the vocabulary. */
  private async updateRows(table: string, { ids, rows }: ReturnType<typeof sumRows>, step: number, rate: number) {
    if (ids.length === 0) return;
    const { weights } = this.options;
    const width = weights[table].shape[1];
    let session = this.rowUpdaters.get(table);
    if (!session) {
      const graph = new Graph();
      const [weight, gradient] = [`new:${table}`, "gradient"].map((name) => graph.input(name, ["rows", width]));
      session = await openSession(this.update(table, weight, gradient), { ...this.options, threads: 1 });
      this.rowUpdaters.set(table, session);
    }
    const shape = [ids.length, width];
    const wholes: [string, Tensor][] = this.slotsOf(table).map((slot) => [slot, this.state[slot]]);
    wholes.push([`new:${table}`, weights[table]]);
    const feeds: Tensors = { gradient: { shape, data: rows }, ...this.scalars(step, rate) };
    for (const [name, whole] of wholes) feeds[name] = { shape, data: gatherRows(whole, ids) };
    const results = await session.run(feeds);
    for (const [name, whole] of wholes) scatterRows(whole, ids, results[name].data);
  }
}
