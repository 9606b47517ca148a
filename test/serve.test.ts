import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { json } from "node:stream/consumers";
import { afterAll, describe, expect, it } from "vitest";
import { loadModel } from "../dist/index.js";
import { BUNDLED } from "../src/models/bundled.ts";
import { verdictsSchema } from "../src/server/schemas.ts";
import { baitmeter } from "./run-command.ts";
import { jsonLines } from "./support/run-async.ts";
import { postJson, serve } from "./support/serve.ts";

const service = await serve(["--threads", "1", "--log-requests"]);
afterAll(service.stop);
const { url } = service;

const HEADLINES = ["You won't believe what happened next", "Senate passes budget bill", "", "Привет, как у тебя дела"];
const ARTICLE = { text: "This is why", title: "Why it is so", keywords: ["a", "b"], paragraphs: "One.\nTwo.", id: 7 };
const JSON_TYPE = { "content-type": "application/json" };
const many = (count) => Array.from({ length: count }, (_, at) => `The ${at} things that you need to know about it`);

async function verdictsOf(body) {
  const response = await postJson(url, body);
  expect(response.status).toBe(200);
  const answer = await response.json();
  expect(verdictsSchema.parse(answer)).toEqual(answer);
  return answer.verdicts;
}

/** A request whose body the test writes itself. */
function begin(base, headers) {
  const sent = request(`${base}/v1/score`, { method: "POST", headers: { ...JSON_TYPE, ...headers }, agent: false });
  const answer = once(sent, "response").then(async ([got]) => ({ status: got.statusCode, ...(await json(got)) }));
  return { sent, answer };
}

describe("POST /v1/score", () => {
  it.each(BUNDLED)("gives the verdicts of the library and the command, with %s", async (name) => {
    const model = await loadModel(name, { threads: 1 });
    const posts = [...HEADLINES, ARTICLE];
    const expected = await model.scoreAll(posts);
    expect(await verdictsOf({ posts, model: name })).toEqual(expected);
    // Sent at once, these share batches.
    const singles = await Promise.all(posts.map((post) => verdictsOf({ posts: [post], model: name })));
    expect(singles.flat()).toEqual(expected);
    const explained = await verdictsOf({ posts: HEADLINES, model: name, explain: true });
    expect(explained).toEqual(await Promise.all(HEADLINES.map(model.explain)));
    expect(explained).toEqual(
      jsonLines(baitmeter(["check", "--json", "-m", name, "--threads", "1", ...HEADLINES]).stdout),
    );
    await model.close();
  });

  it("judges the largest request on workers, to the same verdicts", async () => {
    const model = await loadModel();
    const posts = many(10_000);
    expect(await verdictsOf({ posts })).toEqual(await model.scoreAll(posts));
    const explained = await verdictsOf({ posts: posts.slice(0, 4000), explain: true });
    expect([explained.length, explained[3999]]).toEqual([4000, await model.explain(posts[3999])]);
  });

  it("applies each request's own threshold", async () => {
    const ask = async (threshold) => (await verdictsOf({ posts: [HEADLINES[0]], model: "linear", threshold }))[0];
    const { score } = await ask(null);
    const verdicts = await Promise.all([0, score, score + 0.0001].map(ask));
    expect(verdicts.map(({ clickbait }) => clickbait)).toEqual([true, true, false]);
  });

  it("gives a bad post its own verdict", async () => {
    const verdicts = await verdictsOf({ posts: [7, { text: ["a"] }, { pictures: ["./a.png"] }, null, HEADLINES[1]] });
    expect(verdicts.map(({ detail }) => detail)).toEqual([
      "a post must be a string or an object",
      '"text" must be a string',
      '"pictures" must be a list of pictures in base64',
      "a post must be a string or an object",
      undefined,
    ]);
    expect(verdicts.map(({ reason }) => reason)).toEqual([...Array(4).fill("unreadable"), undefined]);
    expect(await verdictsOf({ posts: [] })).toEqual([]);
  });

  it.each([
    ["", /body is empty/],
    ['{"posts": ["a"', /not valid JSON/],
    [Buffer.from('{"posts": ["caf\xe9"]}', "latin1"), /not UTF-8/],
    ['["a"]', /must be an object/],
    ["{}", /"posts" must be a list/],
    ['{"posts": [], "treshold": 1}', /unknown key "treshold"/],
    ['{"posts": [], "threshold": "0.5"}', /"threshold" must be a number from 0 to 1/],
    ['{"posts": [], "model": "weights/fast.safetensors"}', /"model" must be one of fast/],
    [`{"posts": ${"[".repeat(9000)}${"]".repeat(9000)}}`, /nested more than/],
    [JSON.stringify({ posts: many(10_001) }), /at most 10000 posts/],
  ])("answers bad body %# with a 400 that names the cause", async (body, cause) => {
    const response = await postJson(url, null, { body });
    expect([response.status, (await response.json()).error]).toEqual([400, expect.stringMatching(cause)]);
  });

  it("refuses a body over 16 MB, declared or not, and one that is not JSON", async () => {
    const declared = begin(url, { "content-length": 17 * 2 ** 20 });
    declared.sent.on("error", () => {}).flushHeaders();
    expect(await declared.answer).toEqual({ status: 413, error: expect.stringContaining("16 MB") });
    const body = new Blob([new Uint8Array(17 * 2 ** 20)]).stream();
    expect((await postJson(url, null, { body, duplex: "half" })).status).toBe(413);
    expect((await postJson(url, { posts: [] }, { headers: { "content-type": "text/plain" } })).status).toBe(415);
  });

  it("answers quick requests while a heavy one is under way", async () => {
    const leaving = new AbortController();
    const body = { posts: many(10_000), model: "accurate", explain: true };
    const heavy = postJson(url, body, { signal: leaving.signal }).then(
      () => "answered",
      () => "left",
    );
    const backlog = async () =>
      Number(/backlog_seconds\{model="accurate.*\} (.*)/.exec(await (await fetch(`${url}/metrics`)).text())?.[1]);
    await expect.poll(backlog, { timeout: 60_000 }).toBeGreaterThan(1);
    for (const model of ["fast", "accurate"]) expect(await verdictsOf({ posts: ["Quick"], model })).toHaveLength(1);
    leaving.abort();
    expect(await heavy).toBe("left");
    await expect.poll(backlog, { timeout: 60_000 }).toBeLessThan(1e-6);
  });
});

describe("the service", () => {
  it("checks the Host header", async () => {
    const { sent, answer } = begin(url, { host: "rebound.test" });
    sent.end('{"posts": []}');
    expect(await answer).toEqual({ status: 403, error: expect.stringContaining("Host") });
  });

  it("tells a wrong method from a wrong path", async () => {
    const wrong = await fetch(`${url}/v1/score`);
    expect([wrong.status, wrong.headers.get("allow")]).toEqual([405, "POST"]);
    expect((await fetch(`${url}/..%2fcli.js`)).status).toBe(404);
    expect((await fetch(`${url}/%zz`)).status).toBe(400);
  });

  it("describes itself", async () => {
    const [health, document] = await Promise.all(
      ["health", "openapi.json"].map(async (path) => (await fetch(`${url}/${path}`)).json()),
    );
    expect(health).toMatchObject({ status: "ok", model: (await loadModel()).id });
    expect(Object.keys(document.paths).sort()).toEqual([
      "/health",
      "/metrics",
      "/v1/feed",
      "/v1/feed/items",
      "/v1/score",
    ]);
    const { properties } = document.paths["/v1/score"].post.requestBody.content["application/json"].schema;
    expect(properties.posts.maxItems).toBe(10_000);
  });

  it("counts requests in Prometheus's format", async () => {
    const count = async () => {
      const text = await (await fetch(`${url}/metrics`)).text();
      return Number(/^baitmeter_requests_total\{route="\/v1\/score",status="200"\} (\d+)$/m.exec(text)?.[1] ?? 0);
    };
    const before = await count();
    await verdictsOf({ posts: ["One more"] });
    expect(await count()).toBe(before + 1);
  });

  it("lets go of pipelined requests whose connection ends", async () => {
    const inFlight = async () =>
      /^baitmeter_requests_in_flight (\d+)/m.exec(await (await fetch(`${url}/metrics`)).text())[1];
    const body = JSON.stringify({ posts: many(2000), model: "accurate", explain: true });
    const head = `POST /v1/score HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: ${body.length}`;
    const socket = connect(Number(new URL(url).port), "127.0.0.1");
    socket.write(`${head}\r\n\r\n${body}${"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n".repeat(2)}`);
    await expect.poll(inFlight, { timeout: 30_000 }).toBe("4");
    socket.destroy();
    await expect.poll(inFlight, { timeout: 30_000 }).toBe("1");
  });

  it("says why it cannot start", async () => {
    await expect(serve(["--port", new URL(url).port])).rejects.toThrow(/with 2: .*port is in use/);
    await expect(serve(["--public-url", "https://bait.test"])).rejects.toThrow(/with 2: .*needs a token/);
  });

  it("finishes what is in flight on SIGTERM, and has logged no post's text", async () => {
    const { sent, answer } = begin(url, { expect: "100-continue" });
    sent.flushHeaders();
    await once(sent, "continue");
    const stopped = service.stop();
    await expect.poll(async () => (await fetch(`${url}/health`)).status, { timeout: 60_000 }).toBe(503);
    sent.end(JSON.stringify({ posts: many(100), model: "accurate" }));
    expect((await answer).verdicts).toHaveLength(100);
    const { status, log } = await stopped;
    expect(status).toBe(0);
    expect(log).toContain('"route":"/v1/score","status":400');
    expect(log).not.toMatch(/believe|Senate|things|caf/);
  });
});

it("needs its token, and refuses with Retry-After past its capacity", async () => {
  const guarded = await serve(["--threads", "1", "-m", "accurate", "--max-wait", "0.001"], {
    BAITMETER_TOKEN: "s3cret",
  });
  try {
    const get = (path) => fetch(guarded.url + path);
    expect(
      await Promise.all(["/", "/metrics", "/v1/feed", "/health"].map(async (path) => (await get(path)).status)),
    ).toEqual([401, 401, 401, 200]);
    expect((await get("/")).headers.get("www-authenticate")).toMatch(/^Basic/);
    const ask = () => postJson(guarded.url, { posts: many(200) }, { headers: { authorization: "Bearer s3cret" } });
    const answers = await Promise.all(Array.from({ length: 12 }, ask));
    expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([200, 503]));
    expect(answers.find(({ ok }) => !ok).headers.get("retry-after")).toMatch(/^[1-9]\d*$/);
    expect((await ask()).status).toBe(200);
  } finally {
    await guarded.stop();
  }
});
