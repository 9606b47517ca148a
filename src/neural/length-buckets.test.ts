import * as fc from "fast-check";
import { expect, it } from "vitest";
import { seeded } from "../learn/random.ts";
import { equalLengths, lengthBuckets } from "./length-buckets.ts";

const anyLengths = fc.array(fc.integer({ min: 1, max: 12 }), { maxLength: 80, size: "max" });
const sorted = (batches: number[][]) => batches.flat().sort((a, b) => a - b);

it("lengthBuckets holds each row once, in batches whose lengths do not interleave", async () => {
  const holds = (lengths: number[]) => {
    const batches = lengthBuckets(lengths, 7, seeded(1));
    expect(sorted(batches)).toEqual([...lengths.keys()]);
    expect(batches).toHaveLength(Math.ceil(lengths.length / 7));
    const spans = batches.map((rows) => lengths[rows[rows.length - 1]] - lengths[rows[0]]);
    expect(spans.reduce((sum, span) => sum + Math.abs(span), 0)).toBeLessThan(12);
  };
  await fc.assert(fc.property(anyLengths, holds), { seed: 1 });
});

it("equalLengths holds each row once, without padding and within the budget", async () => {
  const holds = (lengths: number[]) => {
    const batches = equalLengths(lengths, 10);
    expect(sorted(batches)).toEqual([...lengths.keys()]);
    for (const rows of batches) {
      expect(new Set(rows.map((row) => lengths[row])).size).toBe(1);
      expect(rows.length).toBeLessThanOrEqual(Math.max(1, 10 / lengths[rows[0]]));
    }
  };
  await fc.assert(fc.property(anyLengths, holds), { seed: 1 });
});
