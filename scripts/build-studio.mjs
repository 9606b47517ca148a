import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { browserBuild } from "./browser-build.mjs";
import { licences } from "./licences.mjs";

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
