// Runs a TypeScript file of this repository, which Node 20 cannot do itself: node scripts/run.mjs FILE ARGUMENT...
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

await import("./build.mjs");
// It runs from dist/, like the product, so that it finds the weights and the worker.
const outfile = "dist/script.js";
const entryPoints = process.argv.splice(2, 1);
await build({
  entryPoints,
  outfile,
  bundle: true,
  format: "esm",
  platform: "node",
  packages: "external",
  logLevel: "warning",
});
await import(pathToFileURL(resolve(outfile)).href);
