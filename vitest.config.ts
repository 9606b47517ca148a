import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{src,test}/**/*.test.ts"],
    globalSetup: "test/build-once.ts",
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
