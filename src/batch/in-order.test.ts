import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { inOrder } from "./in-order.ts";

test("results keep their order, with no more than the window under way", async () => {
  let running = 0;
  let most = 0;
  const results = [];
  const run = async (wait) => {
    most = Math.max(most, ++running);
    await setTimeout(wait);
    running--;
    return wait;
  };
  for await (const result of inOrder([9, 1, 5, 0, 7, 2], 3, run)) results.push(result);
  expect([results, most]).toEqual([[9, 1, 5, 0, 7, 2], 3]);
});

test("a result does not wait for a stalled source, and comes before that source's error", async () => {
  let fail: (error: Error) => void;
  const stalled = new Promise((_, reject) => {
    fail = reject;
  });
  async function* source() {
    yield 1;
    await stalled;
  }
  const results = inOrder(source(), 4, async (item) => item);
  expect((await results.next()).value).toBe(1);
  fail(new Error("cut"));
  await expect(results.next()).rejects.toThrow("cut");
});
