import { expect, test } from "vitest";
import { seeded } from "../learn/random.ts";
import { LEVELS } from "../models/encoder/levels.ts";
import { calibratedHead, scoreError } from "./encoder-head.ts";

const headOf = (weights, bias) => ({
  "head.weight": { shape: [1, 4], data: Float32Array.from(weights) },
  "head.bias": { shape: [4], data: Float32Array.from(bias) },
});

function sharesFrom(head, state) {
  const odds = LEVELS.map((_, level) =>
    Math.exp(state * head["head.weight"].data[level] + head["head.bias"].data[level]),
  );
  return odds.map((value) => value / odds.reduce((sum, one) => sum + one));
}

test("a head that is too sure and too high is brought back to the judges' scores", () => {
  const states = Array.from({ length: 200 }, seeded(1)).map((value) => 4 * value - 2);
  const outputs = (head) => states.map((state) => sharesFrom(head, state));
  const wanted = outputs(headOf([-1, 0, 0.5, 1], [0, 0, 0, 0]));
  const skewed = headOf([-1.3, 0, 0.65, 1.3], [0, 0.2, 0.4, 0.6]);
  expect(scoreError(outputs(skewed), wanted)).toBeGreaterThan(2e-3);
  expect(scoreError(outputs(calibratedHead(skewed, outputs(skewed), wanted)), wanted)).toBeLessThan(1e-5);
});
