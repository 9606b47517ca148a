import type { Tensors } from "../learn/safetensors.ts";
import type { Graph, Value } from "./graph.ts";
import type { Move } from "./ops/rows.ts";

/**
 * A batch's sequences, laid end to end in lanes of one length. Almost no work goes to padding, yet batches need not
 * be sorted by length and one graph serves them all.
 */
export interface Lanes {
  /** [steps, lanes]: the item in each cell. */
  items: Value;
  /** [steps, lanes, 1]: 1 where a cell's sequence has an item before it, else 0. */
  hasPrevious: Value;
  hasNext: Value;
  /** Takes cells back to [batch, steps]. */
  unpack: Move;
  /** [batch, 1, steps]: 1 where a sequence has an item. */
  mask: Value;
}

/** The inputs that `packLanes` fills. */
export function laneInputs(graph: Graph, name: string, steps: number): Lanes {
  const cells = [steps, `${name}Lanes`];
  return {
    items: graph.input(`${name}.items`, cells, "int32"),
    hasPrevious: graph.input(`${name}.hasPrevious`, [...cells, 1]),
    hasNext: graph.input(`${name}.hasNext`, [...cells, 1]),
    unpack: {
      from: graph.input(`${name}.from`, ["batch", steps], "int32"),
      to: graph.input(`${name}.to`, cells, "int32"),
    },
    mask: graph.input(`${name}.mask`, ["batch", 1, steps]),
  };
}

/** Best fit, longest first: each sequence's lane and first step. */
function placesOf(sequences: readonly (readonly number[])[], steps: number) {
  const withRoom = Array.from({ length: steps + 1 }, (): number[] => []);
  const order = [...sequences.keys()].filter((row) => sequences[row].length > 0);
  let lanes = 0;
  const places = order
    .sort((a, b) => sequences[b].length - sequences[a].length)
    .map((row) => {
      const { length } = sequences[row];
      let room = length;
      while (room < steps && withRoom[room].length === 0) room++;
      const lane = withRoom[room].pop() ?? lanes++;
      withRoom[room - length].push(lane);
      return { row, lane, first: steps - room };
    });
  // With one row, a matrix product takes another route, which rounds differently.
  return { places, lanes: Math.max(2, lanes) };
}

/** Packs sequences of at most `steps` items. An empty cell holds item 0, and nothing depends on it. */
export function packLanes(name: string, sequences: readonly (readonly number[])[], steps: number): Tensors {
  const { places, lanes } = placesOf(sequences, steps);
  const [items, to] = [new Int32Array(steps * lanes), new Int32Array(steps * lanes).fill(-1)];
  const [hasPrevious, hasNext] = [new Float32Array(steps * lanes), new Float32Array(steps * lanes)];
  const from = new Int32Array(sequences.length * steps).fill(-1);
  const mask = new Float32Array(from.length);
  for (const { row, lane, first } of places) {
    const sequence = sequences[row];
    for (let at = 0; at < sequence.length; at++) {
      const cell = (first + at) * lanes + lane;
      items[cell] = sequence[at];
      hasPrevious[cell] = Number(at > 0);
      hasNext[cell] = Number(at < sequence.length - 1);
      to[cell] = row * steps + at;
      from[row * steps + at] = cell;
      mask[row * steps + at] = 1;
    }
  }
  return {
    [`${name}.items`]: { shape: [steps, lanes], data: items },
    [`${name}.hasPrevious`]: { shape: [steps, lanes, 1], data: hasPrevious },
    [`${name}.hasNext`]: { shape: [steps, lanes, 1], data: hasNext },
    [`${name}.from`]: { shape: [sequences.length, steps], data: from },
    [`${name}.to`]: { shape: [steps, lanes], data: to },
    [`${name}.mask`]: { shape: [sequences.length, 1, steps], data: mask },
  };
}
