import { chmodSync, copyFileSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { browserBuild } from "./browser-build.mjs";
import { buildStudio } from "./build-studio.mjs";

// onnxruntime-web installs 145 MB of builds, so the package carries only the one that Node can run.
const WEB_RUNTIME = "./node_modules/onnxruntime-web/dist";

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: {
    index: "src/index.ts",
    cli: "src/cli/main.ts",
    worker: "src/batch/worker.ts",
    "server-worker": "src/server/worker.ts",
    "parser-worker": "src/server/parser-worker.ts",
  },
  // Every file lands directly in dist/, which src/system/package-file.ts relies on.
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  packages: "external",
  alias: { "onnxruntime-web": `${WEB_RUNTIME}/ort.node.min.mjs` },
  logLevel: "warning",
});
for (const file of ["ort-wasm-simd-threaded.mjs", "ort-wasm-simd-threaded.wasm"])
  copyFileSync(`${WEB_RUNTIME}/${file}`, `dist/${file}`);
await build({ ...browserBuild, entryPoints: ["src/browser.ts"], outdir: "dist" });
await buildStudio("dist/studio");
chmodSync("dist/cli.js", 0o755);
