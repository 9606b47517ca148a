import { expect, test } from "vitest";
import { whitening } from "./whitening.ts";

const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);

test("restored weights compute the same, and their mean square output is their whitened length", () => {
  const moments = [
    [4, 2, 1],
    [2, 3, 0.5],
    [1, 0.5, 2],
  ];
  const { whiten, restore } = whitening(moments.flat(), 3, 0);
  const [weights, features] = [
    [0.3, -1, 2],
    [1, 2, -0.5],
  ];
  const restored = restore(weights);
  expect(dot(restored, features)).toBeCloseTo(dot(weights, whiten(features)), 12);
  expect(
    dot(
      restored,
      moments.map((row) => dot(row, restored)),
    ),
  ).toBeCloseTo(dot(weights, weights), 12);
});
