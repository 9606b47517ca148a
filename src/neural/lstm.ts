import { type Value, withGradient } from "./graph.ts";
import { glorot, type Initialiser } from "./initialisers.ts";
import type { Lanes } from "./lanes.ts";
import { sigmoid, tanh } from "./ops/activations.ts";
import { add, mul, sub } from "./ops/arithmetic.ts";
import { matmul } from "./ops/matmul.ts";
import { asRows, concat, split } from "./ops/shaping.ts";

/**
 * Runs `step` along the first axis of `sequences`. It is given two states, which start at zero, and a slice of each
 * sequence; it returns the next states, and then slices of the results, whose widths are `widths`.
 */
function scan(
  sequences: Value[],
  units: number,
  backwards: boolean,
  widths: number[],
  step: (values: Value[]) => Value[],
): Value[] {
  const [{ graph, shape }] = sequences;
  const state = [shape[1], units];
  const zeros = graph.node("ConstantOfShape", [graph.integers(state)], state);
  const attributes = {
    body: graph.body([state, state, ...sequences.map((sequence) => sequence.shape.slice(1))], step),
    num_scan_inputs: sequences.length,
    scan_input_directions: sequences.map(() => Number(backwards)),
    scan_output_directions: widths.map(() => Number(backwards)),
  };
  const shapes = [state, state, ...widths.map((width) => shape.with(2, width))];
  return graph.nodeOfMany("Scan", [zeros, zeros, ...sequences], shapes, attributes).slice(2);
}

/**
 * One direction of an LSTM. `inputs` is [steps, lanes, 4 × units]: each cell's share of the input, forget, candidate
 * and output gates, in that order. The state is cleared where `carries` is 0.
 */
function lstm(inputs: Value, recurrent: Value, carries: Value, backwards: boolean): Value {
  const units = recurrent.shape[0] as number;
  const widths = new Array(inputs.graph.training ? 8 : 1).fill(units);
  const [y, previous, ...saved] = scan([inputs, carries], units, backwards, widths, ([oldH, oldC, input, carry]) => {
    const [h, c] = [mul(oldH, carry), mul(oldC, carry)];
    const gates = split(add(input, matmul(h, recurrent)), 1, [units, units, units, units]);
    const [i, f, g, o] = [sigmoid(gates[0]), sigmoid(gates[1]), tanh(gates[2]), sigmoid(gates[3])];
    const newC = add(mul(f, c), mul(i, g));
    const squashed = tanh(newC);
    const newH = mul(o, squashed);
    return [newH, newC, ...[newH, h, i, f, g, o, c, squashed].slice(0, widths.length)];
  });

  return withGradient(y, [inputs, recurrent], (gradient) => {
    const [toGates] = scan([gradient, carries, ...saved], units, !backwards, [4 * units], (values) => {
      const [laterH, laterC, toY, carry, i, f, g, o, c, squashed] = values;
      // Each gate's slope is a product of terms that the others need too: s(1 - s) for a sigmoid, 1 - t² for a tanh.
      const viaO = mul(add(laterH, toY), o);
      const toO = mul(viaO, squashed);
      const toC = add(laterC, sub(viaO, mul(toO, squashed)));
      const [viaI, viaF] = [mul(toC, i), mul(toC, f)];
      const [toI, toF] = [mul(viaI, g), mul(viaF, c)];
      const gates = concat(
        [sub(toI, mul(toI, i)), sub(toF, mul(toF, f)), sub(viaI, mul(toI, g)), sub(toO, mul(toO, o))],
        1,
      );
      return [mul(matmul(gates, recurrent, { flipB: true }), carry), mul(viaF, carry), gates];
    });
    return [toGates, matmul(asRows(previous), asRows(toGates), { flipA: true })];
  });
}

/** Forget gates start open, so that early gradients reach far back. */
const openForgetGates: Initialiser = (_, [width], index) => Number(Math.floor((4 * index) / width) === 1);

/** Multiplies every cell's input by a matrix and adds a bias, giving [steps, lanes, columns]. */
export type Projection = (matrix: Value, bias: Value) => Value;

/** A bidirectional LSTM over inputs of `width` numbers: [steps, lanes, 2 × units], the forward states first. */
export function biLstm(project: Projection, width: number, lanes: Lanes, name: string, units: number): Value {
  const { graph } = lanes.items;
  const direction = (prefix: string, carries: Value, backwards: boolean) => {
    const matrix = graph.weight(`${prefix}.input`, [width, 4 * units], glorot);
    const inputs = project(matrix, graph.weight(`${prefix}.bias`, [4 * units], openForgetGates));
    return lstm(inputs, graph.weight(`${prefix}.recurrent`, [units, 4 * units], glorot), carries, backwards);
  };
  return concat(
    [direction(`${name}.forward`, lanes.hasPrevious, false), direction(`${name}.backward`, lanes.hasNext, true)],
    2,
  );
}
