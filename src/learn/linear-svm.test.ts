import { expect, test } from "vitest";
import { largestGap } from "../../test/support/largest-gap.ts";
import reference from "./fixtures/scikit-learn.json" with { type: "json" };
import { fitSvm } from "./linear-svm.ts";
import { range } from "./random.ts";

const matrix = { width: 25, rows: reference.rows.map((row) => Int32Array.from(row)) };
const tolerance = 1e-9;

test("regression agrees with scikit-learn's LinearSVR", () => {
  expect(largestGap(fitSvm(matrix, reference.means, { cost: 0.1, tolerance }).weights, reference.svr)).toBeLessThan(
    1e-5,
  );
  expect(largestGap(fitSvm(matrix, reference.means, { cost: 0.1 }).weights, reference.svr)).toBeLessThan(0.01);
});

test("classification agrees with scikit-learn's LinearSVC", () => {
  const targets = reference.classes.map((bait) => (bait ? 1 : -1));
  const { weights } = fitSvm(matrix, targets, { cost: 0.5, sides: targets, tolerance });
  expect(largestGap(weights, reference.svc)).toBeLessThan(1e-5);
});

test("a fit started from one on all rows keeps nothing of the rows that it leaves out", () => {
  const options = { cost: 0.1, tolerance, subset: range(80) };
  const start = fitSvm(matrix, reference.means, { cost: 0.1 });
  const warm = fitSvm(matrix, reference.means, { ...options, start }).weights;
  expect(largestGap(warm, fitSvm(matrix, reference.means, options).weights)).toBeLessThan(1e-6);
  expect(largestGap(warm, start.weights)).toBeGreaterThan(0.01);
});

test("doubling every value is the same problem as four times the cost, at half the weights", () => {
  const values = matrix.rows.map((row) => new Float32Array(row.length).fill(2));
  const doubled = fitSvm({ ...matrix, values }, reference.means, { cost: 0.1, intercept: false, tolerance }).weights;
  const plain = fitSvm(matrix, reference.means, { cost: 0.4, intercept: false, tolerance }).weights;
  expect(
    largestGap(
      doubled.map((weight) => 2 * weight),
      plain,
    ),
  ).toBeLessThan(1e-6);
  expect(plain[25]).toBe(0);
});
