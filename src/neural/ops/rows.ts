import { type Value, withGradient } from "../graph.ts";
import { asRows, reshape } from "./shaping.ts";

/** Rows of the matrix `x`, chosen by integer `ids` of any shape. A row may be chosen many times. */
export function pickRows(x: Value, ids: Value): Value {
  const { graph } = x;
  const y = graph.node("Gather", [x, ids], [...ids.shape, x.shape[1]]);
  return withGradient(y, [x], (gradient) => {
    const rows = asRows(gradient);
    const column = reshape(ids, [rows.shape[0], 1]);
    const places = graph.node("Expand", [column, graph.integers(rows.shape)], rows.shape, {}, ids.type);
    const zeros = graph.node("ConstantOfShape", [graph.integers(x.shape)], x.shape);
    // Unlike ScatterND, this operator gives each column to one thread, so its sums lose nothing.
    return [graph.node("ScatterElements", [zeros, places, rows], x.shape, { reduction: "add" })];
  });
}

/** Where rows go, and where they came from. -1 means nowhere: an empty place, or a row that is left behind. */
export interface Move {
  /** For each place of the result, the number of its row. */
  from: Value;
  /** For each row, the number of its place. */
  to: Value;
}

/** Rearranges the rows of `x`, each to at most one place, and fills empty places with zeros. */
export function moveRows(x: Value, { from, to }: Move): Value {
  const { graph } = x;
  const rows = asRows(x);
  const width = rows.shape[1];
  // Gather reads -1 as the last row, so a row of zeros goes there.
  const zeros = graph.node("ConstantOfShape", [graph.integers([1, width])], [1, width]);
  const padded = graph.node("Concat", [rows, zeros], [`${rows.shape[0]}+1`, width], { axis: 0 });
  const y = graph.node("Gather", [padded, from], [...from.shape, width]);
  return withGradient(y, [x], (gradient) => [reshape(moveRows(gradient, { from: to, to: from }), x.shape)]);
}
