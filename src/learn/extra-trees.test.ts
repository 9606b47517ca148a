import { expect, test } from "vitest";
import { largestGap } from "../../test/support/largest-gap.ts";
import { fitForest, predictForest } from "./extra-trees.ts";
import reference from "./fixtures/scikit-learn.json" with { type: "json" };

const columns = [0, 1, 2, 3, 4].map((at) => Float32Array.from(reference.points.slice(0, 300), (point) => point[at]));
const heights = Float64Array.from(reference.heights);
const options = { trees: 3000, depth: 6, leaf: 6, tried: 2, seed: 1 };

// The two draw different random numbers, so they can only agree on average, over many trees.
test("a large forest agrees with scikit-learn's ExtraTreesRegressor", () => {
  const forest = fitForest(columns, heights, options);
  const predictions = reference.points.slice(300).map((point) => predictForest(forest, point));
  expect(largestGap(predictions, reference.predictions)).toBeLessThan(0.035);
  expect(largestGap(forest.importances, reference.importances)).toBeLessThan(0.02);
  expect(forest.skips.length / options.trees / reference.nodes).toBeCloseTo(1, 1);
});

test("the seed decides the forest", () => {
  const values = (seed) => fitForest(columns, heights, { ...options, trees: 3, seed }).values;
  expect(values(5)).toEqual(values(5));
  expect(values(5)).not.toEqual(values(6));
});

test("columns that never vary give the mean", () => {
  const forest = fitForest([new Float32Array(20)], new Float64Array(20).fill(1, 15), { ...options, trees: 2 });
  expect(predictForest(forest, [0])).toBe(0.25);
  expect(forest.importances).toEqual([0]);
});
