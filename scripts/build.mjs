import { chmodSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { browserBuild } from "./browser-build.mjs";
import { buildStudio } from "./build-studio.mjs";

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
  logLevel: "warning",
});
await build({ ...browserBuild, entryPoints: ["src/browser.ts"], outdir: "dist" });
await buildStudio("dist/studio");
chmodSync("dist/cli.js", 0o755);
