import { BaitmeterError } from "../error.ts";
import { seeded } from "../learn/random.ts";
import type { Tensor, Tensors } from "../learn/safetensors.ts";
import { hashText } from "../text/hash.ts";
import type { Initialiser } from "./initialisers.ts";
import { countOf, type Shape, sameShape } from "./shape.ts";

export type ValueType = "float32" | "int32" | "int64" | "uint8" | "int8" | "bool";

/** A tensor that a graph will compute. */
export interface Value {
  readonly graph: Graph;
  readonly name: string;
  readonly shape: Shape;
  readonly type: ValueType;
}

/** The inner graph of an operator such as `Scan`. */
export interface Body {
  nodes: readonly Node[];
  inputs: readonly Value[];
  outputs: readonly Value[];
}

/** A plain number is an integer attribute. */
export type Attributes = Record<string, number | readonly number[] | string | { float: number } | Body>;

export interface Node {
  /** An ONNX operator, or one of ONNX Runtime's own written as `com.microsoft:Name`. */
  operator: string;
  inputs: string[];
  outputs: string[];
  attributes: Attributes;
}

/** Where an input's numbers come from at each run. */
export type Source =
  | { from: "batch" }
  | { from: "weight"; weight: string }
  | { from: "table"; table: string; ids: string; learnt: boolean }
  | { from: "dropout"; rate: number }
  | { from: "sizes"; of: Shape };

/** Given the gradient of an operation's result, builds that of each input. What no output needs is never run. */
export type Backward = (gradient: Value) => readonly (Value | undefined)[];

export interface GraphOptions {
  /** Makes weights learnable, creates the missing ones from the seed, and switches dropout on. */
  training?: { seed: number; frozen?: (weight: string) => boolean };
}

/** A network under construction. The same calls describe it for training and for scoring. */
export class Graph {
  readonly nodes: Node[] = [];
  readonly inputs = new Map<string, { value: Value; source: Source }>();
  readonly constants = new Map<string, Tensor>();
  /** Operations that have a gradient, in the order in which they were made. */
  readonly tape = new Map<Value, { inputs: readonly Value[]; backward: Backward }>();
  readonly training: GraphOptions["training"];
  private readonly shared = new Map<string, Value>();
  private made = 0;
  readonly weights: Tensors;

  constructor(weights: Tensors = {}, { training }: GraphOptions = {}) {
    this.weights = weights;
    this.training = training;
  }

  /** A tensor that each batch supplies under this name. */
  input(name: string, shape: Shape, type: ValueType = "float32"): Value {
    return this.declare(name, shape, type, { from: "batch" });
  }

  /** A named weight: learnt in training unless it is frozen, else a constant. Asking twice shares it. */
  weight(name: string, shape: readonly number[], initialiser?: Initialiser): Value {
    const tensor = this.stored(name, shape, initialiser);
    if (this.learns(name)) return this.declare(`weight:${name}`, shape, "float32", { from: "weight", weight: name });
    return this.once(`weight:${name}`, () => this.constant(tensor));
  }

  /**
   * Rows of the weight `table`, chosen by the batch's Int32Array `ids`; a negative id gives zeros. Rows are fetched,
   * and their gradients summed, in TypeScript, because ONNX Runtime's ScatterND loses updates on two threads.
   */
  lookup(table: string, size: readonly [number, number], ids: Value, initialiser?: Initialiser): Value {
    this.stored(table, size, initialiser);
    const source = { from: "table", table, ids: ids.name, learnt: this.learns(table) } as const;
    return this.declare(`rows:${table}:${ids.name}`, [...ids.shape, size[1]], "float32", source);
  }

  /** Whether training changes the named weight. */
  learns(weight: string): boolean {
    return this.training !== undefined && !this.training.frozen?.(weight);
  }

  constant(tensor: Tensor): Value {
    const value = this.fresh(tensor.shape, typeOf(tensor));
    this.constants.set(value.name, tensor);
    return value;
  }

  scalar(number: number): Value {
    return this.once(`scalar:${number}`, () => this.constant({ shape: [], data: Float32Array.of(number) }));
  }

  /** A list of 64-bit integers, as ONNX wants axes and shapes. Named sizes take each batch's values. */
  integers(list: Shape): Value {
    const name = `sizes:${list}`;
    if (list.some((size) => typeof size === "string")) {
      return this.declare(name, [list.length], "int64", { from: "sizes", of: list });
    }
    return this.once(name, () => this.constant({ shape: [list.length], data: BigInt64Array.from(list, BigInt) }));
  }

  /** One ONNX operator, with no gradient until `withGradient` gives it one. An undefined input is left out. */
  node(
    operator: string,
    inputs: readonly (Value | undefined)[],
    shape: Shape,
    attributes: Attributes = {},
    type: ValueType = "float32",
  ): Value {
    return this.nodeOfMany(operator, inputs, [shape], attributes, type)[0];
  }

  /** An ONNX operator that has several results. */
  nodeOfMany(
    operator: string,
    inputs: readonly (Value | undefined)[],
    shapes: readonly Shape[],
    attributes: Attributes = {},
    type: ValueType = "float32",
  ): Value[] {
    const results = shapes.map((shape) => this.fresh(shape, type));
    const outputs = results.map(({ name }) => name);
    this.nodes.push({ operator, inputs: inputs.map((input) => input?.name ?? ""), outputs, attributes });
    return results;
  }

  /** An attribute for `Scan` or `Loop`. `describe` may use outer values, but what it makes is for the body alone. */
  body(shapes: readonly Shape[], describe: (inputs: Value[]) => Value[]): Body {
    const inputs = shapes.map((shape) => this.fresh(shape, "float32"));
    const start = this.nodes.length;
    const outputs = describe(inputs);
    return { nodes: this.nodes.splice(start), inputs, outputs };
  }

  /** An input that the engine fills. */
  declare(name: string, shape: Shape, type: ValueType, source: Source): Value {
    return this.once(name, () => {
      const value = { graph: this, name, shape, type };
      this.inputs.set(name, { value, source });
      return value;
    });
  }

  /** Makes a value the first time that its key is asked for. */
  once(key: string, make: () => Value): Value {
    return this.shared.getOrInsertComputed(key, make);
  }

  private fresh(shape: Shape, type: ValueType): Value {
    return { graph: this, name: `#${this.made++}`, shape, type };
  }

  private stored(name: string, shape: readonly number[], initialiser?: Initialiser): Tensor {
    if (!this.weights[name] && this.training && initialiser) {
      // Seeding by name keeps a weight's start the same when other parts of the network are switched off.
      const random = seeded(hashText(name, this.training.seed));
      const data = new Float32Array(countOf(shape) as number).map((_, index) => initialiser(random, shape, index));
      this.weights[name] = { shape, data };
    }
    const tensor = this.weights[name];
    if (tensor && sameShape(tensor.shape, shape)) return tensor;
    throw new BaitmeterError(`The model's weights have no tensor "${name}" of shape [${shape}]: use a whole model.`);
  }
}

export function typeOf({ data }: Tensor): ValueType {
  if (data instanceof Float32Array) return "float32";
  if (data instanceof Int32Array) return "int32";
  if (data instanceof BigInt64Array) return "int64";
  if (data instanceof Uint8Array) return "uint8";
  if (data instanceof Int8Array) return "int8";
  throw new Error(`A graph cannot hold a ${data.constructor.name}.`);
}

/**
 * Defines an operation: says how `result`'s gradient reaches `inputs`, in place of any nodes between them.
 *
 * @example
 * const y = x.graph.node("Exp", [x], x.shape);
 * return withGradient(y, [x], (gradient) => [mul(gradient, y)]);
 */
export function withGradient(result: Value, inputs: readonly Value[], backward: Backward): Value {
  const defined = { ...result };
  result.graph.tape.set(defined, { inputs, backward });
  return defined;
}
