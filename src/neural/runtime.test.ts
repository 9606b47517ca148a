import { afterEach, expect, it, vi } from "vitest";

afterEach(() => {
  vi.doUnmock("onnxruntime-node");
  vi.restoreAllMocks();
  vi.resetModules();
});

it("loads the native runtime, which npm drops silently if its install script fails", async ({ skip }) => {
  const { name } = await (await import("./runtime.ts")).loadRuntime();
  skip(name !== "native" && !process.env.CI, "onnxruntime-node is not installed");
  expect(name).toBe("native");
});

it("falls back to the web runtime, and says so once", async () => {
  vi.doMock("onnxruntime-node", () => Promise.reject(new Error("missing")));
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const { Graph } = await import("./graph.ts");
  const { neg } = await import("./ops/arithmetic.ts");
  const { openSession } = await import("./session.ts");
  for (const value of [1, 2]) {
    const session = await openSession({ y: neg(new Graph().input("x", [1])) }, { threads: 1 });
    expect((await session.run({ x: { shape: [1], data: Float32Array.of(value) } })).y.data[0]).toBe(-value);
  }
  expect(write.mock.calls).toEqual([[expect.stringContaining("the slower onnxruntime-web is used")]]);
});
