// Builds the extension for each browser, as a folder and a zip: node scripts/build-extension.mjs [FOLDER]
import { cpSync, createWriteStream, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { build } from "esbuild";
import sharp from "sharp";
import { ZipFile } from "yazl";
import { browserBuild } from "./browser-build.mjs";

/** All that differs between the browsers. */
const MANIFESTS = {
  chromium: { background: { service_worker: "background.js" }, minimum_chrome_version: "140" },
  firefox: {
    background: { scripts: ["background.js"] },
    browser_specific_settings: {
      gecko: {
        id: "{6f0b6a0e-52c4-4d0b-9a57-3c1de8b7a914}",
        strict_min_version: "142.0",
        data_collection_permissions: { required: ["none"] },
      },
    },
  },
};

const nativeDecoder = {
  name: "native-decoder",
  setup: (bundle) =>
    bundle.onResolve({ filter: /\/fast\/embedded\.ts$/ }, () => ({
      path: resolve("extension/background/embedded.ts"),
    })),
};

const out = process.argv[2] ?? "extension/build";
const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const manifest = JSON.parse(readFileSync("extension/manifest.json", "utf8"));
const [first] = Object.keys(MANIFESTS).map((browser) => {
  rmSync(join(out, browser), { recursive: true, force: true });
  return join(out, browser);
});

// Nothing is minified: the stores' reviewers read the code, and the model is nearly all of the size.
await build({
  ...browserBuild,
  format: "iife",
  loader: { ...browserBuild.loader, ".css": "text" },
  entryPoints: {
    background: "extension/background/main.ts",
    content: "extension/content/main.ts",
    popup: "extension/pages/popup.ts",
    options: "extension/pages/options.ts",
  },
  outdir: first,
  plugins: [nativeDecoder],
});
for (const path of ["content/marks.css", "pages/pages.css", "pages/popup.html", "pages/options.html", "../LICENSE"]) {
  cpSync(join("extension", path), join(first, path.split("/").at(-1)));
}
for (const [size, name] of Object.entries(manifest.icons)) {
  await sharp("extension/icon.svg").resize(Number(size)).toFile(join(first, name));
}

for (const [browser, own] of Object.entries(MANIFESTS)) {
  const folder = join(out, browser);
  if (folder !== first) cpSync(first, folder, { recursive: true });
  writeFileSync(join(folder, "manifest.json"), JSON.stringify({ ...manifest, version, ...own }, null, 2));
  const zip = new ZipFile();
  // A fixed time and mode let a reviewer rebuild the same bytes.
  const entry = { mtime: new Date(2000, 0), mode: 0o100644, forceDosTimestamp: true };
  for (const name of readdirSync(folder).sort()) zip.addFile(join(folder, name), name, entry);
  zip.end();
  const path = join(out, `baitmeter-${browser}.zip`);
  await pipeline(zip.outputStream, createWriteStream(path));
  console.log(`${folder}, ${path} (${(statSync(path).size / 1e6).toFixed(2)} MB)`);
}
