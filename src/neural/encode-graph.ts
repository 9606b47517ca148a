import { create, toBinary } from "@bufbuild/protobuf";
import {
  type AttributeProto,
  AttributeProtoSchema,
  GraphProtoSchema,
  AttributeProto_AttributeType as Kind,
  ModelProtoSchema,
  NodeProtoSchema,
  TensorProtoSchema,
  ValueInfoProtoSchema,
} from "onnx-buf";
import { bytesOf, type Tensor } from "../learn/safetensors.ts";
import { type Attributes, type Body, type Graph, type Node, typeOf, type Value, type ValueType } from "./graph.ts";

/** ONNX's numbers for element types, which `Cast` also takes. */
export const TYPE_CODES: Record<ValueType, number> = { float32: 1, uint8: 2, int8: 3, int32: 6, int64: 7, bool: 9 };

export const OUTPUT_PREFIX = "output:";

function encodeValue({ name, type, shape }: Value) {
  const dim = shape.map((size) => ({
    value:
      typeof size === "number"
        ? { case: "dimValue" as const, value: BigInt(size) }
        : { case: "dimParam" as const, value: size },
  }));
  const value = { elemType: TYPE_CODES[type], shape: { dim } };
  return create(ValueInfoProtoSchema, { name, type: { value: { case: "tensorType", value } } });
}

function encodeConstant([name, tensor]: [string, Tensor]) {
  const [dataType, dims] = [TYPE_CODES[typeOf(tensor)], tensor.shape.map(BigInt)];
  return create(TensorProtoSchema, { name, dataType, dims, rawData: bytesOf(tensor.data) as Uint8Array<ArrayBuffer> });
}

/** The nodes that `outputs` need, in order. The name of everything that they read is added to `needed`. */
function encodeNodes(nodes: readonly Node[], outputs: [string, Value][], needed: Set<string>) {
  const copies = outputs.map(([name, value]) => ({ operator: "Identity", inputs: [value.name], outputs: [name] }));
  for (const [name] of outputs) needed.add(name);
  const encoded = [...nodes, ...copies].reverse().flatMap((node: Omit<Node, "attributes"> & Partial<Node>) => {
    if (!node.outputs.some((output) => needed.has(output))) return [];
    for (const input of node.inputs) needed.add(input);
    const [opType, domain] = node.operator.split(":").reverse();
    const attribute = Object.entries(node.attributes ?? {}).map(([name, value]) =>
      encodeAttribute(name, value, needed),
    );
    return create(NodeProtoSchema, { opType, domain, input: node.inputs, output: node.outputs, attribute });
  });
  return encoded.reverse();
}

function encodeBody({ nodes, inputs, outputs }: Body, needed: Set<string>) {
  const named = outputs.map((value, at): [string, Value] => [`${inputs[0].name}:${at}`, value]);
  return create(GraphProtoSchema, {
    name: inputs[0].name,
    node: encodeNodes(nodes, named, needed),
    input: inputs.map(encodeValue),
    output: named.map(([name, value]) => encodeValue({ ...value, name })),
  });
}

function encodeAttribute(name: string, value: Attributes[string], needed: Set<string>): AttributeProto {
  const of = (fields: Partial<AttributeProto>) => Object.assign(create(AttributeProtoSchema, { name }), fields);
  if (typeof value === "number") return of({ type: Kind.INT, i: BigInt(value) });
  if (typeof value === "string") return of({ type: Kind.STRING, s: new TextEncoder().encode(value) });
  if ("float" in value) return of({ type: Kind.FLOAT, f: value.float });
  if ("nodes" in value) return of({ type: Kind.GRAPH, g: encodeBody(value, needed) });
  return of({ type: Kind.INTS, ints: value.map(BigInt) });
}

/** The part of a graph that its outputs need, as an ONNX model, and the names of the inputs that this part reads. */
export function encodeGraph(graph: Graph, outputs: Record<string, Value>): { model: Uint8Array; reads: string[] } {
  const named = Object.entries(outputs).map(([name, value]): [string, Value] => [OUTPUT_PREFIX + name, value]);
  const needed = new Set<string>();
  const node = encodeNodes(graph.nodes, named, needed);
  const inputs = [...graph.inputs.values()].map(({ value }) => value).filter(({ name }) => needed.has(name));
  const model = create(ModelProtoSchema, {
    irVersion: 9n,
    opsetImport: [{ version: 20n }, { domain: "com.microsoft", version: 1n }],
    graph: create(GraphProtoSchema, {
      name: "baitmeter",
      node,
      input: inputs.map(encodeValue),
      output: named.map(([name, value]) => encodeValue({ ...value, name })),
      initializer: [...graph.constants].filter(([name]) => needed.has(name)).map(encodeConstant),
    }),
  });
  return { model: toBinary(ModelProtoSchema, model), reads: inputs.map(({ name }) => name) };
}
