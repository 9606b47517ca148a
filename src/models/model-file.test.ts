import * as fc from "fast-check";
import { expect, test } from "vitest";
import { BaitmeterError } from "../error.ts";
import { encodeSafetensors, vector } from "../learn/safetensors.ts";
import { decodeModel, encodeModel } from "./model-file.ts";

const tensors = { odd: vector(Int8Array.of(1, -2, 3)), wide: { shape: [1, 2], data: Float64Array.of(0.5, 2) } };
const content = { kind: "fast", name: "toy", settings: { size: 3 }, credits: ["Some data"], tensors };
const bytes = Buffer.concat(encodeModel(content));
const edited = (from, to) => Buffer.from(bytes.toString("latin1").replace(from, to), "latin1");

test("a model comes back whole, wherever its bytes lie", () => {
  expect(decodeModel(Buffer.concat([Buffer.of(0), bytes]).subarray(1), "It")).toMatchObject(content);
  expect(decodeModel(new Uint8Array(bytes).buffer, "It").id).toMatch(/^toy@[\da-f]{8}$/);
});

test("a file cut anywhere is refused", () => {
  for (let length = 0; length < bytes.length; length++) {
    expect(() => decodeModel(bytes.subarray(0, length), "It")).toThrow(
      /^It is (cut short|not in the safetensors format): use/,
    );
  }
});

test("a changed weight, another program's file and a newer version are each named", () => {
  expect(() => decodeModel(bytes.with(-1, 9), "It")).toThrow("is damaged");
  expect(() => decodeModel(Buffer.concat(encodeSafetensors(tensors)), "It")).toThrow("another program's weights");
  expect(() => decodeModel(edited('"version":"1"', '"version":"7"'), "It")).toThrow(/format version 7.*upgrade/);
});

test("any damage gives the same weights or a clear error", async () => {
  const property = fc.property(fc.nat(bytes.length - 1), fc.nat(255), (at, value) => {
    let opened: unknown;
    try {
      opened = decodeModel(bytes.with(at, value), "It").tensors;
    } catch (error) {
      return error instanceof BaitmeterError;
    }
    expect(opened).toEqual(tensors);
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});
