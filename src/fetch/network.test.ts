import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { loopback } from "../../test/support/loopback.ts";
import { openNetwork } from "./network.ts";

const redirect = (location) => (_, response) => response.writeHead(302, { location: location() }).end();
const held = [];
let requests = 0;

const other = await loopback({
  "/": (request, response) => response.end(request.headers.authorization ?? `other ${++requests}`),
});
const base = await loopback({
  "/plain": "hello",
  "/who": (request, response) => response.end(request.headers.authorization),
  "/moved": redirect(() => "/plain"),
  "/loop": redirect(() => "/loop"),
  "/away": redirect(() => other),
  "/data": redirect(() => "data:text/plain,x"),
  "/cached": (request, response) => response.writeHead(request.headers["if-none-match"] ? 304 : 200).end(),
  "/bomb": (_, response) =>
    response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(Buffer.alloc(4 << 20))),
  "/stalled": (_, response) => response.write("a"),
  "/endless": (_, response) => {
    const more = () => response.write(Buffer.alloc(1 << 17));
    response.on("drain", more);
    more();
  },
  "/held": (_, response) => {
    held.push(response);
    // A third request would arrive within this time, if it were let through.
    setTimeout(() => response.end(`${held.filter(({ writableEnded }) => !writableEnded).length}`), 50);
  },
});

async function using(options, use) {
  const network = openNetwork(options);
  return use(network).finally(network.close);
}

const text = ({ bytes }) => Buffer.from(bytes).toString();
const get = (address, options, headers) => using(options, (network) => network.get(address, headers));

test("it follows redirects and passes conditions on", async () => {
  const moved = await get(`${base}/moved`);
  expect([moved.url, text(moved)]).toEqual([`${base}/plain`, "hello"]);
  expect((await get(`${base}/cached`, {}, { "if-none-match": "1" })).status).toBe(304);
});

test.each([
  ["/missing", {}, "status", "answered 404"],
  ["/loop", {}, "redirects", "more than 8 times"],
  ["/data", {}, "address", "not an http or https address"],
  ["/endless", {}, "size", "limit of 32 MB"],
  ["/bomb", { bytes: 1 << 20 }, "size", "limit of 1 MB"],
  ["/stalled", { seconds: 0.2 }, "time", "limit of 0.2 seconds"],
])("%s is refused by cause", async (path, options, fault, words) => {
  await expect(get(base + path, options)).rejects.toMatchObject({ fault, message: expect.stringContaining(words) });
});

test("a password goes to its own host only, and into no message", async () => {
  const secret = base.replace("//", "//me:p%40ss@");
  expect(text(await get(`${secret}/who`))).toBe(`Basic ${btoa("me:p@ss")}`);
  expect(text(await get(`${secret}/away`))).toMatch(/^other/);
  await expect(get(`${secret}/missing`)).rejects.toThrow(`Cannot fetch ${base}/missing`);
});

test("a host gets only so many requests at once", async () => {
  const answers = await using({ requestsAHost: 2 }, (network) =>
    Promise.all([1, 2, 3, 4, 5].map(() => network.get(`${base}/held`))),
  );
  expect(Math.max(...answers.map((answer) => Number(text(answer))))).toBeLessThanOrEqual(2);
});

test("private addresses are refused as numbers, as names and after a redirect, unless their host is allowed", async () => {
  const before = requests;
  const rule = { refusePrivate: true, allowHosts: [new URL(base).host] };
  for (const address of [other, other.replace("127.0.0.1", "localhost"), `${base}/away`]) {
    await expect(get(address, rule)).rejects.toMatchObject({ fault: "private" });
  }
  expect(requests).toBe(before);
  expect(text(await get(`${base}/plain`, rule))).toBe("hello");
});
