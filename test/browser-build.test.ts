import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { loadModel } from "../src/index.ts";
import { BAIT } from "./support/headlines.ts";

// A script, unlike a module, cannot have a top-level await.
const [{ text: bundle }] = buildSync({
  stdin: { contents: 'export { loadModel } from "baitmeter";', resolveDir: import.meta.dirname },
  bundle: true,
  platform: "browser",
  minify: true,
  globalName: "library",
  write: false,
}).outputFiles;
const library = runInNewContext(`${bundle}; library`, { TextDecoder });

test("bundled for a browser, it is under 5 MB, and scores as Node does with no fetch, worker or DOM", async () => {
  expect(bundle.length).toBeLessThan(5e6);
  const expected = await (await loadModel()).explain(BAIT[0]);
  for (const source of [undefined, readFileSync("weights/fast.safetensors")]) {
    expect(await (await library.loadModel(source)).explain(BAIT[0])).toEqual(expected);
  }
});

test("it names the models that it cannot run", async () => {
  await expect(library.loadModel("accurate")).rejects.toThrow('no model "accurate"');
  await expect(library.loadModel(readFileSync("weights/linear.safetensors"))).rejects.toThrow("is a linear model");
});
