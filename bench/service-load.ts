import { Agent, request } from "node:http";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { readExamples } from "../src/formats/examples.ts";

/** One request's fate. A status of 0 means that it got no answer. */
export interface Outcome {
  status: number;
  retryAfter: boolean;
  ms: number;
}

const agent = new Agent({ keepAlive: true, timeout: 30_000 });

export async function benchHeadlines(data: string): Promise<string[]> {
  return (await readExamples([join(data, "webis17/train")], {})).flatMap(({ post }) => post.text || []);
}

/** Bodies of `size` posts each, which between them hold every headline once. */
export function bodiesOf(
  headlines: readonly string[],
  size: number,
  keys: { model?: string; explain?: boolean } = {},
): string[] {
  return Array.from({ length: Math.floor(headlines.length / size) }, (_, at) =>
    JSON.stringify({ posts: headlines.slice(at * size, (at + 1) * size), ...keys }),
  );
}

export function send(url: string, body: string): Promise<Outcome> {
  const started = performance.now();
  return new Promise((resolve) => {
    const end = (status: number, retryAfter = false) =>
      resolve({ status, retryAfter, ms: performance.now() - started });
    const options = { method: "POST", agent, headers: { "content-type": "application/json" } };
    const sent = request(`${url}/v1/score`, options, (answer) => {
      answer
        .resume()
        .on("close", () => end(answer.complete ? (answer.statusCode ?? 0) : 0, "retry-after" in answer.headers));
    });
    sent
      .on("timeout", () => sent.destroy())
      .on("error", () => end(0))
      .end(body);
  });
}

/** Clients that each send their next request when the last is answered. It gives the requests served in a second. */
export async function closedLoop(url: string, bodies: readonly string[], clients: number, seconds: number) {
  const started = performance.now();
  let sent = 0;
  async function client(): Promise<void> {
    while (performance.now() - started < 1000 * seconds) {
      const { status } = await send(url, bodies[sent++ % bodies.length]);
      if (status !== 200) throw new Error(`The service answered ${status}.`);
    }
  }
  await Promise.all(Array.from({ length: clients }, client));
  return (1000 * sent) / (performance.now() - started);
}

/** Sends at a fixed rate, whatever becomes of earlier requests. */
export async function openLoop(url: string, bodies: readonly string[], rate: number, seconds: number) {
  const started = performance.now();
  const outcomes: Promise<Outcome>[] = [];
  for (let at = 0; at < rate * seconds; at++) {
    const early = started + (1000 * at) / rate - performance.now();
    if (early > 0) await setTimeout(early);
    outcomes.push(send(url, bodies[at % bodies.length]));
  }
  return Promise.all(outcomes);
}

/** The sum of a metric's series. */
export async function metric(url: string, name: string): Promise<number> {
  const lines = (await (await fetch(`${url}/metrics`)).text()).split("\n").filter((line) => line.startsWith(name));
  return lines.reduce((sum, line) => sum + Number(line.split(" ").at(-1)), 0);
}
