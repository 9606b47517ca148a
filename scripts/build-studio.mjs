import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { browserBuild } from "./browser-build.mjs";

/** The licences of the libraries and fonts that a bundle holds, which must travel with it. */
function licences({ inputs }) {
  const folders = Object.keys(inputs).flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  return [...new Set(folders)].filter(existsSync).map((folder) => {
    const { name, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((one) => /^licen[cs]e/i.test(one));
    return `# ${name} (${license})\n\n${file ? readFileSync(join(folder, file), "utf8") : ""}`;
  });
}

/** Builds the headline studio as a static site, in one flat folder. */
export async function buildStudio(outdir) {
  const { metafile } = await build({
    ...browserBuild,
    entryPoints: { studio: "web/main.ts", style: "web/styles/main.css" },
    loader: { ...browserBuild.loader, ".woff2": "file" },
    outdir,
    // The model and each file format load only when they are needed.
    splitting: true,
    minify: true,
    metafile: true,
  });
  for (const name of ["index.html", "icon.svg"]) copyFileSync(join("web", name), join(outdir, name));
  writeFileSync(join(outdir, "licences.txt"), [readFileSync("LICENSE", "utf8"), ...licences(metafile)].join("\n\n"));
}
