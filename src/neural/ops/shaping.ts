import { type Value, withGradient } from "../graph.ts";
import { axisOf, countOf, type Shape, sameShape } from "../shape.ts";

export function reshape(x: Value, shape: Shape): Value {
  if (sameShape(x.shape, shape)) return x;
  if (countOf(x.shape) !== countOf(shape)) throw new Error(`Shape [${x.shape}] cannot become [${shape}].`);
  const y = x.graph.node("Reshape", [x, x.graph.integers(shape)], shape, {}, x.type);
  return withGradient(y, [x], (gradient) => [reshape(gradient, x.shape)]);
}

/** Joins every axis but the last into one. */
export function asRows(x: Value): Value {
  return reshape(x, [countOf(x.shape.slice(0, -1)), ...x.shape.slice(-1)]);
}

/** Axis `order[n]` of `x` becomes axis `n`. */
export function transpose(x: Value, order: readonly number[]): Value {
  const shape = order.map((axis) => x.shape[axis]);
  const back = order.map((_, axis) => order.indexOf(axis));
  return withGradient(x.graph.node("Transpose", [x], shape, { perm: order }, x.type), [x], (gradient) => [
    transpose(gradient, back),
  ]);
}

/** Joins values along an axis whose sizes are numbers. */
export function concat(parts: readonly Value[], along: number): Value {
  const [{ graph, shape }] = parts;
  const axis = axisOf(shape, along);
  const sizes = parts.map((part) => part.shape[axis] as number);
  const total = sizes.reduce((sum, size) => sum + size);
  const y = graph.node("Concat", parts, shape.with(axis, total), { axis });
  return withGradient(y, parts, (gradient) => split(gradient, axis, sizes));
}

/** Cuts a value along an axis into parts of the given sizes. */
export function split(x: Value, along: number, sizes: readonly number[]): Value[] {
  const { graph } = x;
  const axis = axisOf(x.shape, along);
  const shapes = sizes.map((size) => x.shape.with(axis, size));
  const parts = graph.nodeOfMany("Split", [x, graph.integers(sizes)], shapes, { axis });
  // The parts' gradients wait here to be joined once, which is cheaper than padding each and adding them.
  let waiting: Value[] = [];
  const whole = withGradient(x, [x], () => {
    const zeros = (shape: Shape) => graph.node("ConstantOfShape", [graph.integers(shape)], shape);
    const found = shapes.map((shape, at) => waiting[at] ?? zeros(shape));
    waiting = [];
    return [concat(found, axis)];
  });
  return parts.map((part, at) =>
    withGradient(part, [whole], (gradient) => {
      waiting[at] = gradient;
      return [x];
    }),
  );
}

/** Places `start` to `end`, exclusive, along an axis. */
export function slice(x: Value, along: number, start: number, end: number): Value {
  const { graph } = x;
  const axis = axisOf(x.shape, along);
  const bounds = [start, end, axis].map((bound) => graph.integers([bound]));
  const y = graph.node("Slice", [x, ...bounds], x.shape.with(axis, end - start));
  return withGradient(y, [x], (gradient) => {
    const after = graph.node("Sub", [graph.integers([x.shape[axis]]), bounds[1]], [1], {}, "int64");
    const pads = graph.node("Concat", [bounds[0], after], [2], { axis: 0 }, "int64");
    return [graph.node("Pad", [gradient, pads, undefined, bounds[2]], x.shape)];
  });
}

/** Repeats a value along its axes of size one. */
export function expand(x: Value, shape: Shape): Value {
  if (sameShape(x.shape, shape)) return x;
  const y = x.graph.node("Expand", [x, x.graph.integers(shape)], shape);
  return withGradient(y, [x], (gradient) => [sumTo(gradient, x.shape)]);
}

/** Undoes broadcasting: sums over the axes along which `shape` would be repeated to match `x`. */
export function sumTo(x: Value, shape: Shape): Value {
  const added = x.shape.length - shape.length;
  const kept = x.shape.map((_, axis) => shape[axis - added] ?? 1);
  const axes = kept.flatMap((size, axis) => (size === x.shape[axis] ? [] : [axis]));
  if (axes.length === 0) return reshape(x, shape);
  const y = x.graph.node("ReduceSum", [x, x.graph.integers(axes)], kept);
  const summed = withGradient(y, [x], (gradient) => [expand(gradient, x.shape)]);
  return reshape(summed, shape);
}

/** The same numbers, through which no gradient passes. */
export function detach(x: Value): Value {
  return { ...x };
}
