import { writeFileSync } from "node:fs";
import { join } from "node:path";
import autocannon from "autocannon";
import { listening, serve } from "../test/support/serve.ts";
import { type Benchmark, type BenchOptions, baitmeter, quantile, shown, timed } from "./harness.ts";
import { benchHeadlines, bodiesOf, closedLoop, openLoop, send } from "./service-load.ts";

/** A route that parses the same body, does nothing with it, and gives a verdict of the same size. */
const BARE = `
  const app = require("fastify")();
  const verdicts = [{ score: 0.8712, clickbait: true, disagreement: 0.1603, model: "fast@3f2a9c1b" }];
  app.post("/v1/score", async () => ({ verdicts }));
  app.listen({ host: "127.0.0.1", port: 0 }).then((url) => console.error("Listening on " + url));`;
const ROUNDS = 31;

const row = (name: string, base: number, ours: number) => [
  name,
  shown(base),
  shown(ours),
  `${Math.round((100 * ours) / base)}%`,
];

async function singleRate(url: string, bodies: string[]): Promise<number> {
  const result = await autocannon({
    url: `${url}/v1/score`,
    method: "POST",
    headers: { "content-type": "application/json" },
    requests: bodies.map((body) => ({ body })),
    connections: 32,
    duration: 1,
  });
  if (result.non2xx + result.errors > 0) throw new Error(`Requests to ${url} failed.`);
  return result.requests.average;
}

async function singles(url: string, headlines: string[]): Promise<string[]> {
  const bare = await listening(["-e", BARE]);
  const bodies = bodiesOf(headlines.slice(0, 200), 1);
  const rates: number[][] = [[], []];
  try {
    // They take turns, so that a change in load meets both. The first round only warms them up.
    for (let round = 0; round <= ROUNDS; round++) {
      for (const [at, base] of [bare.url, url].entries()) rates[at].push(await singleRate(base, bodies));
    }
  } finally {
    await bare.stop();
  }
  const [base, ours] = rates.map((list) => quantile(list.slice(1), 0.5));
  return row("single posts a second, against a bare Fastify route", base, ours);
}

async function batches(url: string, headlines: string[], options: BenchOptions): Promise<string[][]> {
  const file = join(options.scratch, "headlines.jsonl");
  const copies = 25;
  writeFileSync(
    file,
    headlines
      .map((text) => `${JSON.stringify({ text })}\n`)
      .join("")
      .repeat(copies),
  );
  const command = (copies * headlines.length) / timed(options, baitmeter("score", file), false).seconds;
  const rows = [];
  for (const [size, clients] of [
    [100, 32],
    [1000, 8],
    [10_000, 4],
  ]) {
    const bodies = bodiesOf(headlines, size);
    await closedLoop(url, bodies, clients, 2);
    const ours = size * (await closedLoop(url, bodies, clients, 2));
    rows.push(
      row(`posts a second, ${clients} clients sending ${shown(size)} at a time, against \`score\``, command, ours),
    );
  }
  return rows;
}

async function besideAccurate(url: string, headlines: string[]): Promise<string> {
  const heavy = bodiesOf(headlines, 200, { model: "accurate" });
  await Promise.all(heavy.slice(0, 2).map((body) => send(url, body)));
  const [rate, outcomes] = await Promise.all([
    closedLoop(url, heavy, 4, 6),
    openLoop(url, bodiesOf(headlines, 1), 200, 6),
  ]);
  if (outcomes.some(({ status }) => status !== 200)) throw new Error("A request to fast failed.");
  const [median, p99] = [0.5, 0.99].map((share) =>
    shown(
      quantile(
        outcomes.map(({ ms }) => ms),
        share,
      ),
    ),
  );
  return (
    `While four clients kept \`accurate\` saturated, at ${shown(200 * rate)} posts a second, ` +
    `200 \`fast\` requests a second had a median of ${median} ms and a p99 of ${p99} ms.`
  );
}

export const run: Benchmark = async (options) => {
  const headlines = await benchHeadlines(options.data);
  const { url, stop } = await serve();
  try {
    const rows = [await singles(url, headlines), ...(await batches(url, headlines, options))];
    const note = await besideAccurate(url, headlines);
    return [{ title: "service", columns: ["with `fast`", "baseline", "service", "share"], rows, note }];
  } finally {
    await stop();
  }
};
