/** The largest difference between two lists of numbers; not a number if their lengths differ or one holds NaN. */
export function largestGap(a: ArrayLike<number | bigint>, b: ArrayLike<number | bigint>): number {
  if (a.length !== b.length) return Number.NaN;
  return Array.from(a).reduce<number>((gap, value, at) => Math.max(gap, Math.abs(Number(value) - Number(b[at]))), 0);
}
