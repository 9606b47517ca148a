import { type Value, withGradient } from "../graph.ts";
import { broadcast } from "../shape.ts";
import { asRows, reshape, sumTo } from "./shaping.ts";

export interface MatmulOptions {
  /** Reads `a` with its last two axes swapped, at no cost. */
  flipA?: boolean;
  flipB?: boolean;
  /** Multiplies the product. */
  factor?: number;
}

/** The matrix product over the last two axes. Other axes broadcast. */
export function matmul(a: Value, b: Value, { flipA = false, flipB = false, factor = 1 }: MatmulOptions = {}): Value {
  const [rows, inner] = flipA ? a.shape.slice(-2).reverse() : a.shape.slice(-2);
  const [across, columns] = flipB ? b.shape.slice(-2).reverse() : b.shape.slice(-2);
  if (inner !== across) throw new Error(`Shapes [${a.shape}] and [${b.shape}] do not multiply.`);
  const shape = [...broadcast(a.shape.slice(0, -2), b.shape.slice(0, -2)), rows, columns];
  // One tall product is faster than many short ones, and so is its gradient.
  if (a.shape.length > 2 && b.shape.length === 2 && !flipA)
    return reshape(matmul(asRows(a), b, { flipB, factor }), shape);

  const attributes = { transA: Number(flipA), transB: Number(flipB), alpha: { float: factor } };
  const y =
    flipA || flipB || factor !== 1
      ? a.graph.node("com.microsoft:FusedMatMul", [a, b], shape, attributes)
      : a.graph.node("MatMul", [a, b], shape);
  return withGradient(y, [a, b], (gradient) => {
    const toA = flipA
      ? matmul(b, gradient, { flipA: flipB, flipB: true, factor })
      : matmul(gradient, b, { flipB: !flipB, factor });
    const toB = flipB
      ? matmul(gradient, a, { flipA: true, flipB: flipA, factor })
      : matmul(a, gradient, { flipA: !flipA, factor });
    return [sumTo(toA, a.shape), sumTo(toB, b.shape)];
  });
}
