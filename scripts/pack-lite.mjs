// Packs baitmeter-lite, the browser build as a package of its own: node scripts/pack-lite.mjs [FOLDER]
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const { version, keywords, license, type, engines, exports } = JSON.parse(readFileSync("package.json", "utf8"));
const folder = mkdtempSync(join(tmpdir(), "baitmeter-lite-"));
const description = "Clickbait detection in plain JavaScript: Baitmeter's library with its fast model alone.";
const manifest = {
  name: "baitmeter-lite",
  version,
  description,
  keywords,
  license,
  type,
  engines,
  exports: exports["./browser"],
};
writeFileSync(join(folder, "package.json"), JSON.stringify(manifest, null, 2));
cpSync("docs/lite.md", join(folder, "README.md"));
cpSync("LICENSE", join(folder, "LICENSE"));
cpSync("dist/browser.js", join(folder, "dist/browser.js"));
const types = ["-p", "tsconfig.types.json", "--outDir", join(folder, "dist/types")];
execFileSync("npx", ["tsc", ...types], { stdio: "inherit" });
execFileSync("npm", ["pack", "--silent", "--pack-destination", resolve(process.argv[2] ?? ".")], {
  cwd: folder,
  stdio: "inherit",
});
rmSync(folder, { recursive: true });
