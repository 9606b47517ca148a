import { chmodSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { browserBuild } from "./browser-build.mjs";

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: { index: "src/index.ts", cli: "src/cli/main.ts", worker: "src/batch/worker.ts" },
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
chmodSync("dist/cli.js", 0o755);
