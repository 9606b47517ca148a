import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { openLane } from "./lane.ts";

const order = (name, count, explain = false) => ({
  entries: Array.from({ length: count }, (_, at) => `${name}${at}`),
  threshold: 0.5,
  explain,
});
const wanted = () => true;
const tick = () => new Promise((done) => setImmediate(done));

/** A lane whose batches are recorded. A verdict is its entry; an entry that starts with "!" fails its batch. */
function recording(options = {}) {
  const batches = [];
  async function fill(orders) {
    const entries = orders.flatMap((one) => one.entries);
    batches.push(entries);
    expect(new Set(orders.map(({ explain }) => explain)).size).toBe(1);
    await tick();
    if (entries.some((entry) => entry.startsWith("!"))) throw new Error("poison");
    return orders.map((one) => one.entries.join());
  }
  return { batches, lane: openLane({ fill, slots: 1, batch: 4, rate: 1000, maxWait: 1e9, ...options }) };
}

describe("a lane", () => {
  it("gives every order its own verdicts, in order", async () => {
    const orders = fc.array(fc.tuple(fc.nat(30), fc.boolean()), { maxLength: 12 });
    const property = fc.property(orders, fc.integer({ min: 1, max: 3 }), async (sizes, slots) => {
      const { lane } = recording({ slots });
      const given = sizes.map(([count, explain], at) => order(`o${at}-`, count, explain));
      const parts = await Promise.all(given.map((one) => lane.judge(one, wanted)));
      expect(parts.map((part) => part.join())).toEqual(given.map(({ entries }) => entries.join()));
      expect(lane.backlog()).toBeCloseTo(0);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it("batches the small orders that wait together", async () => {
    const { lane, batches } = recording();
    await Promise.all([..."abcdef"].map((name) => lane.judge(order(name, 1), wanted)));
    expect(batches).toEqual([["a0"], ["b0", "c0", "d0", "e0"], ["f0"]]);
  });

  it("lets a quick order pass heavy ones, and heavy ones take turns", async () => {
    const { lane, batches } = recording();
    await Promise.all([order("a", 16), order("b", 8), order("q", 1)].map((one) => lane.judge(one, wanted)));
    expect(batches.map(([first]) => first)).toEqual(["a0", "q0", "a4", "b0", "a8", "b4", "a12"]);
  });

  it("does not starve a heavy order with quick ones", async () => {
    const { lane, batches } = recording();
    const orders = [order("h", 12), ...[..."abc"].map((name) => order(name, 4))];
    await Promise.all(orders.map((one) => lane.judge(one, wanted)));
    expect(batches.map(([first]) => first)).toEqual(["h0", "a0", "h4", "b0", "h8", "c0"]);
  });

  it("refuses what would wait too long, and takes orders again afterwards", async () => {
    const { lane } = recording({ rate: 1, maxWait: 2 });
    const results = await Promise.allSettled([..."abcdef"].map((name) => lane.judge(order(name, 1), wanted)));
    expect(results.map(({ status }) => status === "fulfilled")).toEqual([true, true, true, true, false, false]);
    expect(results[5].reason).toMatchObject({ statusCode: 503, headers: { "retry-after": "1" } });
    expect(await lane.judge(order("z", 1), wanted)).toEqual(["z0"]);
  });

  it("takes quick orders while it refuses heavy ones", async () => {
    const { lane } = recording({ rate: 1, maxWait: 2 });
    const orders = [...[..."abcdef"].map((name) => order(name, 100)), order("q", 1)];
    const results = await Promise.allSettled(orders.map((one) => lane.judge(one, wanted)));
    expect(results.map(({ status }) => status === "fulfilled")).toEqual([true, true, true, true, false, false, true]);
  });

  it("drops the work of a client that has left", async () => {
    const { lane, batches } = recording();
    await expect(lane.judge(order("a", 400), () => batches.length < 2)).rejects.toThrow();
    expect(batches).toHaveLength(2);
  });

  it("fails only the order that broke a shared batch", async () => {
    const { lane } = recording();
    const results = await Promise.allSettled([..."ab!c"].map((name) => lane.judge(order(name, 1), wanted)));
    expect(results.map(({ value, reason }) => value?.[0] ?? reason.message)).toEqual(["a0", "b0", "poison", "c0"]);
  });
});
