import { chmodSync, copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { browserBuild } from "./browser-build.mjs";
import { buildStudio } from "./build-studio.mjs";
import { licences } from "./licences.mjs";

// onnxruntime-web installs 145 MB of builds, so the package carries only the one that Node can run.
const WEB_RUNTIME = "./node_modules/onnxruntime-web/dist";

const { dependencies, optionalDependencies } = JSON.parse(readFileSync("package.json", "utf8"));

rmSync("dist", { recursive: true, force: true });
const { metafile } = await build({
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
  target: "node26",
  // The rest is bundled: the ONNX encoder's 67 modules would take longer to load than a model does.
  external: Object.keys({ ...dependencies, ...optionalDependencies }),
  metafile: true,
  alias: { "onnxruntime-web": `${WEB_RUNTIME}/ort.node.min.mjs` },
  logLevel: "warning",
});
writeFileSync("dist/licences.txt", licences(metafile).join("\n\n"));
for (const file of ["ort-wasm-simd-threaded.mjs", "ort-wasm-simd-threaded.wasm"])
  copyFileSync(`${WEB_RUNTIME}/${file}`, `dist/${file}`);
await build({ ...browserBuild, entryPoints: ["src/browser.ts"], outdir: "dist" });
await buildStudio("dist/studio");
chmodSync("dist/cli.js", 0o755);
