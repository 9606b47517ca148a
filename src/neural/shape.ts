/** A size, or the name of one that each batch sets, such as `"batch"`. Names multiply, as in `"batch*length"`. */
export type Size = number | string;

export type Shape = readonly Size[];

/** How many numbers a shape holds. Equal products give equal results, whatever their order. */
export function countOf(shape: Shape): Size {
  const factors = shape.flatMap((size) => String(size).split("*"));
  const names = factors.filter((factor) => Number.isNaN(Number(factor))).sort();
  const known = factors.reduce((product, factor) => (names.includes(factor) ? product : product * Number(factor)), 1);
  if (names.length === 0) return known;
  return (known === 1 ? names : [known, ...names]).join("*");
}

/** The shape with its names replaced by this batch's sizes. */
export function resolveShape(shape: Shape, sizes: ReadonlyMap<string, number>): number[] {
  return shape.map((size) => {
    if (typeof size === "number") return size;
    const value = size.split("*").reduce((product, factor) => product * (sizes.get(factor) ?? Number(factor)), 1);
    if (Number.isNaN(value)) throw new Error(`No input sets the size "${size}".`);
    return value;
  });
}

export function sameShape(a: Shape, b: Shape): boolean {
  return a.length === b.length && a.every((size, axis) => size === b[axis]);
}

/** The shape of an operation on two operands, by NumPy's rules. */
export function broadcast(a: Shape, b: Shape): Shape {
  const rank = Math.max(a.length, b.length);
  return Array.from({ length: rank }, (_, axis) => {
    const [left, right] = [a[axis - rank + a.length] ?? 1, b[axis - rank + b.length] ?? 1];
    if (left !== right && left !== 1 && right !== 1) throw new Error(`Shapes [${a}] and [${b}] do not broadcast.`);
    return left === 1 ? right : left;
  });
}

/** An axis counted from the start, given one that may be negative. */
export function axisOf(shape: Shape, axis: number): number {
  return axis < 0 ? axis + shape.length : axis;
}
