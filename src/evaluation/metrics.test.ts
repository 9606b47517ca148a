import { expect, test } from "vitest";
import { largestGap } from "../../test/support/largest-gap.ts";
import reference from "../learn/fixtures/scikit-learn.json" with { type: "json" };
import { atPrecision, calibration, precisionRecall } from "./curves.ts";
import { bootstrap } from "./intervals.ts";
import { measure, measurer } from "./metrics.ts";

const { scores } = reference;
const labels = reference.means.map((mean, at) => ({ mean, clickbait: reference.classes[at] }));

test.each(Object.entries(reference.measures))("%s agrees with scikit-learn", (name, value) => {
  expect(measure(scores, labels)[name]).toBeCloseTo(value, 10);
});

test("counting a post twice is the same as listing it twice", () => {
  const counts = labels.map((_, at) => at % 3);
  const repeated = (list) => list.flatMap((item, at) => Array(counts[at]).fill(item));
  const [weighted, listed] = [measurer(scores, labels)(counts), measure(repeated(scores), repeated(labels))];
  expect(largestGap(Object.values(weighted), Object.values(listed))).toBeLessThan(1e-12);
});

test("the interval of accuracy is as wide as the binomial's", () => {
  const { accuracy } = reference.measures;
  const [low, high] = bootstrap(measurer(scores, labels), labels.length).accuracy;
  const reach = 1.96 * Math.sqrt((accuracy * (1 - accuracy)) / labels.length);
  expect(largestGap([low, high], [accuracy - reach, accuracy + reach])).toBeLessThan(0.015);
});

test("what labels of one class leave undefined is not a number", () => {
  const plain = { mean: 0, clickbait: false };
  expect(measure([0.1, 0.2], [plain, plain])).toMatchObject({ auc: Number.NaN, nmse: Number.NaN, f1: 0, accuracy: 1 });
});

test("precision against recall agrees with scikit-learn, and gives the threshold for a precision", () => {
  const [precisions, recalls, thresholds] = reference.curve;
  const points = precisionRecall(scores, labels);
  const expected = thresholds.map((threshold, at) => ({ threshold, precision: precisions[at], recall: recalls[at] }));
  expect(points).toEqual(expected.toReversed());
  expect(atPrecision(points, 0.8)).toEqual(expected.find(({ precision }) => precision >= 0.8));
});

test("calibration averages each tenth of the scale", () => {
  const judged = [0.2, 0.4, 1].map((mean) => ({ mean, clickbait: false }));
  expect(calibration([0.125, 0.125, 1], judged)).toEqual([
    { posts: 2, score: 0.125, judgement: expect.closeTo(0.3) },
    { posts: 1, score: 1, judgement: 1 },
  ]);
});
