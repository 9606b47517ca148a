import { expect, test } from "vitest";
import { calibrate } from "./calibrate.ts";

test("it finds the line behind the targets", () => {
  const outputs = Array.from({ length: 4000 }, (_, at) => at / 2000 - 1);
  const { slope, intercept } = calibrate(
    outputs,
    outputs.map((x) => 1 / (1 + Math.exp(0.7 - 2.5 * x))),
  );
  expect(slope).toBeCloseTo(2.5, 1);
  expect(intercept).toBeCloseTo(-0.7, 1);
});

test("outputs that separate the classes still get a modest slope", () => {
  const { slope } = calibrate([-1, -1, -1, 1, 1, 1], [0, 0, 0, 1, 1, 1]);
  expect(slope).toBeCloseTo(Math.log(4), 3);
});
