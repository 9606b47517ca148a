import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { BUNDLED } from "../src/models/bundled.ts";
import { launchChromium } from "../test/support/chromium.ts";
import { serve } from "../test/support/serve.ts";
import { type Benchmark, type BenchOptions, baitmeter, medianTimes, shown, timed } from "./harness.ts";
import { realHeadlines } from "./headline-files.ts";
import { bodiesOf, closedLoop, metric } from "./service-load.ts";
import { type Timings, timeLibrary } from "./time-library.ts";

/** Enough headlines to keep each model busy for some seconds. A tenth of them is explained. */
const COUNTS: Record<string, number> = { fast: 250_000, linear: 100_000, hybrid: 15_000, accurate: 8000 };

interface Case {
  model: string;
  texts: string[];
  /** The texts, and the tenth of them, as files. */
  files: string[];
}

type Interface = (given: Case, options: BenchOptions) => Promise<Timings & { megabytes?: number }>;

/** In a process of its own, so that the memory is the library's. */
const library: Interface = async ({ model, files }, options) => {
  const script = `
    const texts = (await import("node:fs")).readFileSync(process.argv[2], "utf8").trimEnd().split("\\n");
    const { loadModel } = await import("${pathToFileURL("dist/index.js")}");
    console.log(JSON.stringify(await (${timeLibrary})(await loadModel("${model}"), texts)));`;
  const file = join(options.scratch, "library.mjs");
  writeFileSync(file, script);
  const { stdout, megabytes } = timed(options, [process.execPath, file, files[0]]);
  return { ...JSON.parse(stdout), megabytes };
};

const command: Interface = async ({ model, texts, files }, options) => {
  const [one] = medianTimes([baitmeter("check", "--model", model, texts[0])], 5);
  const score = (...words: string[]) => timed(options, baitmeter("score", "--model", model, ...words), false);
  const { seconds, megabytes } = score(files[0]);
  const explained = texts.length / 10 / score(files[1], "--explain").seconds;
  return { one, scored: texts.length / seconds, explained, megabytes };
};

const http: Interface = async ({ model, texts }) => {
  const { url, stop } = await serve(["--model", model]);
  const rate = async (size: number, clients: number, explain?: boolean) => {
    const bodies = bodiesOf(texts.slice(0, 50_000), size, { explain });
    await closedLoop(url, bodies, clients, 1);
    return size * (await closedLoop(url, bodies, clients, 2));
  };
  try {
    const timings = { one: 1000 / (await rate(1, 1)), scored: await rate(250, 4), explained: await rate(25, 4, true) };
    return { ...timings, megabytes: (await metric(url, "process_resident_memory_bytes")) / 1e6 };
  } finally {
    await stop();
  }
};

const browser: Interface = async ({ texts }) => {
  const bundle = await build({ entryPoints: ["dist/browser.js"], bundle: true, globalName: "baitmeter", write: false });
  const chromium = await launchChromium();
  try {
    const page = await chromium.newPage();
    await page.addScriptTag({ content: bundle.outputFiles[0].text });
    await page.evaluate((json) => Reflect.set(globalThis, "texts", JSON.parse(json)), JSON.stringify(texts));
    return await page.evaluate(`baitmeter.loadModel().then((model) => (${timeLibrary})(model, texts))`);
  } finally {
    await chromium.close();
  }
};

/** Each bundled model through each way in that has it. */
export const run: Benchmark = async (options) => {
  const headlines = await realHeadlines(options);
  const rows = [];
  for (const model of BUNDLED) {
    const texts = headlines.slice(0, COUNTS[model]);
    const files = [texts, texts.slice(0, texts.length / 10)].map((lines, at) => {
      const file = join(options.scratch, `${model}-${at}.txt`);
      writeFileSync(file, `${lines.join("\n")}\n`);
      return file;
    });
    for (const [name, time] of Object.entries({ library, command, HTTP: http, ...(model === "fast" && { browser }) })) {
      const { one, scored, explained, megabytes } = await time({ model, texts, files }, options);
      rows.push([`\`${model}\``, name, ...[one, scored, explained, megabytes].map(shown)]);
    }
  }
  const columns = ["model", "through", "one headline, ms", "scored a second", "explained a second", "MB"];
  const note = "The command's figures include starting it. MB is the peak, or for HTTP what was resident at the end.";
  return [{ title: "interfaces", columns, rows, note }];
};
