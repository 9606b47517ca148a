import { createReadStream, statSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { buildExtension, servePages, startWithExtension } from "../test/support/extension.ts";
import { type Benchmark, quantile, shown } from "./harness.ts";

const HEADLINES = 1000;
const ROUNDS = 3;
/** Every way in which the trace shows script to be running. */
const SCRIPT = /^(?:EvaluateScript|FunctionCall|RunMicrotasks|v8\.(?:run|compile|callFunction))$/;

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  ts: number;
  dur?: number;
  /** The part of `dur` in which the thread had a core. */
  tdur?: number;
  args?: { data?: { url?: string } };
}

async function titles(data: string): Promise<string[]> {
  const found = new Set<string>();
  for await (const line of createInterface(createReadStream(join(data, "webis17/train/instances.jsonl")))) {
    const { targetTitle } = JSON.parse(line);
    if (/^(?:\S+ ){5,20}\S+$/.test(targetTitle) && found.add(targetTitle).size === HEADLINES) break;
  }
  return [...found];
}

function frontPage(headlines: string[]): string {
  const card = (text: string, at: number) => `<article class="card card--standard">
    <a class="card__picture" href="/news/${at}"><img alt="" width="150" height="100"></a>
    <div class="card__body"><a class="kicker" href="/section/news">News</a>
    <h3 class="card__title"><a href="/news/${at}">${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</a></h3>
    <p class="card__summary">The full account follows, with pictures from the scene.</p><time>2h</time></div></article>`;
  return `<!doctype html><html lang="en"><title>News</title><main>${headlines.map(card).join("")}</main>`;
}

/** CPU milliseconds of script on the thread that ran a file, and its longest task from then on, layout included. */
function cost(events: TraceEvent[], file: string): { script: number; longest: number } {
  const first = events.find(({ args }) => args?.data?.url?.endsWith(file));
  if (!first) throw new Error(`The trace shows nothing of ${file}.`);
  const own = events.filter(({ pid, tid }) => pid === first.pid && tid === first.tid);
  let script = 0;
  let longest = 0;
  let counted = 0;
  for (const { name, ts, dur = 0, tdur = dur } of own) {
    if (name === "RunTask" && ts + dur > first.ts) longest = Math.max(longest, tdur);
    // An event that begins inside another is part of it.
    if (!SCRIPT.test(name) || ts < counted || ts + dur <= first.ts) continue;
    script += tdur;
    counted = ts + dur;
  }
  return { script: script / 1000, longest: longest / 1000 };
}

export const run: Benchmark = async ({ data, scratch }) => {
  buildExtension(scratch);
  const server = await servePages();
  const address = server.add(frontPage(await titles(data)));
  const { context, worker, set } = await startWithExtension(scratch);
  const browser = context.browser();
  if (!browser) throw new Error("Playwright gave no browser to trace.");

  async function load() {
    const page = await context.newPage();
    await browser?.startTracing(undefined, {
      categories: ["devtools.timeline", "disabled-by-default-devtools.timeline", "v8", "v8.execute"],
    });
    await page.goto(address);
    // Asking whether it is done would run script in the page, so the count is checked afterwards.
    await sleep(1000);
    const events: TraceEvent[] = JSON.parse(`${await browser?.stopTracing()}`).traceEvents;
    const { judged } = await worker.evaluate(async () => {
      const [{ id = 0 }] = await chrome.tabs.query({ active: true });
      return (await chrome.tabs.sendMessage(id, { to: "tab", name: "report", values: [] })).value;
    });
    const marked = await page.locator("[data-baitmeter]").count();
    await page.close();
    events.sort((a, b) => a.ts - b.ts || (b.dur ?? 0) - (a.dur ?? 0));
    return { ...cost(events, "content.js"), scoring: cost(events, "background.js").script, judged, marked };
  }

  try {
    const row = (name: string, loads: Awaited<ReturnType<typeof load>>[]) => {
      const median = (values: number[]) => shown(quantile(values, 0.5));
      const least = (key: "judged" | "marked") => shown(Math.min(...loads.map((one) => one[key])));
      return [
        name,
        least("judged"),
        least("marked"),
        median(loads.map(({ script }) => script)),
        median(loads.map(({ scoring }) => scoring)),
        shown(Math.max(...loads.map(({ longest }) => longest))),
      ];
    };
    const rows = [row("mark, loading the model", [await load()])];
    for (const mode of ["mark", "hide"] as const) {
      await set({ mode });
      const loads = [];
      for (let round = 0; round < ROUNDS; round++) loads.push(await load());
      rows.push(row(mode, loads));
    }
    const megabytes = (name: string) => shown(statSync(join(scratch, `baitmeter-${name}.zip`)).size / 1e6);
    return [
      {
        title: `extension: a page of ${shown(HEADLINES)} cards, in Chromium ${browser.version()}`,
        columns: ["mode", "judged", "bait", "page's script, ms", "background's script, ms", "page's longest task, ms"],
        rows,
        note:
          `Times are of the thread on a core. Those of script are medians of ${ROUNDS} loads in a new tab, and the task is the longest of them all. ` +
          `The zips take ${megabytes("chromium")} MB (Chromium) and ${megabytes("firefox")} MB (Firefox).`,
      },
    ];
  } finally {
    await context.close();
    server.close();
  }
};
