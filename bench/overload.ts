import { setTimeout } from "node:timers/promises";
import { serve } from "../test/support/serve.ts";
import { type Benchmark, quantile, shown } from "./harness.ts";
import { benchHeadlines, bodiesOf, closedLoop, metric, type Outcome, openLoop } from "./service-load.ts";

const POSTS = 8;
const MINUTES = 5;

function summary(name: string, outcomes: readonly Outcome[], bytes: number): string[] {
  const served = outcomes.filter(({ status }) => status === 200).map(({ ms }) => ms);
  const refused = outcomes.filter(({ status, retryAfter }) => status === 503 && retryAfter).length;
  const counts = [outcomes.length, served.length, refused, outcomes.length - served.length - refused];
  const figures = [quantile(served, 0.5), quantile(served, 1), bytes / 1e6];
  return [name, ...counts.map((count) => count.toLocaleString("en")), ...figures.map(shown)];
}

export const run: Benchmark = async ({ data }) => {
  const bodies = bodiesOf(await benchHeadlines(data), POSTS);
  const { url, stop } = await serve(["--model", "accurate", "--threads", "1"]);
  const memory = () => metric(url, "process_resident_memory_bytes");
  try {
    await closedLoop(url, bodies, 8, 2);
    const capacity = await closedLoop(url, bodies, 8, 6);
    const calm = async (name: string) => summary(name, await openLoop(url, bodies, capacity / 10, 5), await memory());
    const rows = [await calm("before")];
    // Each minute starts on time, without waiting for the answers to the last.
    const minutes = Array.from({ length: MINUTES }, async (_, at) => {
      await setTimeout(60_000 * at);
      return summary(`minute ${at + 1}`, await openLoop(url, bodies, 2 * capacity, 60), await memory());
    });
    rows.push(...(await Promise.all(minutes)), await calm("straight after"));
    const columns = ["", "sent", "served", "refused", "lost", "median ms", "slowest ms", "resident MB"];
    const note =
      `\`accurate\` on one thread served ${shown(capacity)} requests of ${POSTS} posts a second. ` +
      "Each minute offered twice that; before and after, a tenth. Refused means a 503 with Retry-After.";
    return [{ title: "overload", columns, rows, note }];
  } finally {
    await stop();
  }
};
