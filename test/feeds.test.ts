import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { loadModel } from "../dist/index.js";
import { baitmeter, scratchFolder } from "./run-command.ts";
import { loopback } from "./support/loopback.ts";
import { serve } from "./support/serve.ts";

const TITLES = ["You won't believe these 17 amazing tricks", "Senate passes budget bill", "Привет, как у тебя дела"];
const verdicts = await (await loadModel()).scoreAll(TITLES);
const threshold = `${verdicts[0].score}`;
const items = (titles) => titles.map((title) => `<item><title>${title}</title><guid>${title.length}</guid></item>`);
const rss = (inner, links = "") =>
  `<rss version="2.0"><channel><title>News</title>${links}${inner.join("")}</channel></rss>`;
const LINKS = '<atom:link rel="hub" href="http://hub.test/"/><atom:link rel="self" href="http://news.test/"/>';
const FEED = rss(items(TITLES), LINKS);
const LABELLED = items(TITLES).with(
  0,
  `<item><title>[Clickbait] ${TITLES[0]}</title><guid>41</guid><category>clickbait</category></item>`,
);

const live = { body: FEED, status: 200, answered: [] };
let forbiddenHits = 0;
const forbidden = await loopback({ "/": (_, response) => response.end(`${++forbiddenHits}`) });
const source = await loopback({
  "/feed": FEED,
  "/live": (request, response) => {
    const etag = `"${live.body.length}"`;
    const status = live.status === 200 && request.headers["if-none-match"] === etag ? 304 : live.status;
    live.answered.push(status);
    response.writeHead(status, { etag, "content-type": "text/xml; charset=UTF-8" }).end(live.body);
  },
  "/page": "<html><body>Sign in</body></html>",
  "/cut": FEED.slice(0, -30),
  "/empty": "",
  "/long": rss(Array(10_001).fill("<item/>")),
  "/reset": (request) => request.socket.destroy(),
  "/away": (_, response) => response.writeHead(302, { location: forbidden }).end(),
});
const service = await serve(["--threads", "1", "--allow-host", new URL(source).host]);
afterAll(service.stop);

const address = (url, query = {}, route = "feed") =>
  `${service.url}/v1/${route}?${new URLSearchParams({ url, ...query })}`;

describe("GET /v1/feed", () => {
  it.each([
    [{ threshold }, LABELLED],
    [{ threshold, mode: "hide" }, items(TITLES.slice(1))],
    [{ threshold: "0", mode: "hide" }, items(TITLES.slice(2))],
  ])("cleans a feed with %o, and names itself as the feed's address", async (query, expected) => {
    const self = address(`${source}/feed`, query);
    const response = await fetch(self);
    expect(await response.text()).toBe(
      rss(expected, `<atom:link rel="self" href="${self.replaceAll("&", "&amp;")}"/>`),
    );
    expect(response.headers.get("content-type")).toBe("application/rss+xml");
    expect(response.headers.get("content-security-policy")).toContain("sandbox");
  });

  it("lists the items with the library's verdicts", async () => {
    const answer = await (await fetch(address(`${source}/feed`, {}, "feed/items"))).json();
    expect(answer).toEqual({ title: "News", items: TITLES.map((headline, at) => ({ headline, ...verdicts[at] })) });
  });

  it("is conditional both ways, and never serves what it has when the source fails", async () => {
    const status = async (headers, query) => (await fetch(address(`${source}/live`, query), { headers })).status;
    const { headers } = await fetch(address(`${source}/live`));
    expect(headers.get("content-type")).toBe("application/rss+xml; charset=UTF-8");
    const [byTag, byDate] = [
      { "if-none-match": headers.get("etag") },
      { "if-modified-since": headers.get("last-modified") },
    ];
    expect([
      await status(byTag),
      await status(byDate),
      await status({}),
      await status(byTag, { mode: "hide" }),
    ]).toEqual([304, 304, 200, 200]);
    live.body = rss(items(["Something new"]));
    expect([await status(byTag), await status(byDate)]).toEqual([200, 200]);
    expect(live.answered).toEqual([200, 304, 304, 304, 304, 200, 304]);
    live.status = 500;
    expect(await status(byTag)).toBe(502);
  });

  it.each([
    ["missing", /answered 404/],
    ["page", /not an RSS/],
    ["cut", /cut short/],
    ["long", /over 10000 items/],
    ["empty", /not an RSS/],
    ["reset", /connection was cut/],
  ])("answers 502 for the source /%s", async (path, cause) => {
    const response = await fetch(address(`${source}/${path}`));
    expect([response.status, (await response.json()).error]).toEqual([502, expect.stringMatching(cause)]);
  });

  it("fetches no private address that is not allowed, by number, by name or by redirect", async () => {
    for (const url of [forbidden, forbidden.replace("127.0.0.1", "localhost"), `${source}/away`]) {
      const response = await fetch(address(url));
      expect([response.status, (await response.json()).error]).toEqual([403, expect.stringContaining("--allow-host")]);
    }
    expect(forbiddenHits).toBe(0);
  });

  it.each([
    [{ url: "feed.xml" }, /"url" must be a feed's http/],
    [{ mode: "drop" }, /"mode" must be label or hide/],
    [{ threshold: "" }, /"threshold" must be a number/],
    [{ page: "2" }, /unknown key "page": percent-encode/],
  ])("answers 400 for %o", async (query, cause) => {
    const response = await fetch(address(`${source}/feed`, query));
    expect([response.status, (await response.json()).error]).toEqual([400, expect.stringMatching(cause)]);
  });
});

describe("baitmeter feed", () => {
  const folder = scratchFolder();
  const feed = (input, ...words) => baitmeter(["feed", "-", ...words], { input });

  it("labels a feed as the service does", () => {
    expect(feed(FEED, "--threshold", threshold)).toEqual({
      status: 0,
      stdout: rss(LABELLED),
      stderr: "3 items: 1 labelled, 1 not judged and kept.\n",
    });
  });

  it("leaves its last output alone when the input is not a whole feed", () => {
    const output = join(folder, "clean.xml");
    writeFileSync(output, "earlier");
    expect(feed(FEED.slice(0, -30), "-o", output)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("cut short"),
    });
    expect(readFileSync(output, "utf8")).toBe("earlier");
  });

  it("sends a list's feeds through a service, once", async () => {
    const list = (url) =>
      `<opml><body><outline text="É xmlUrl='x'"><outline text="a" xmlUrl='${url}' htmlUrl="h"/></outline></body></opml>`;
    const options = ["--via", service.url, "--mode", "hide", "--threshold", threshold];
    const through = address(`${source}/feed?a=1&b=2`, { mode: "hide", threshold });
    const { stdout, status } = feed(list(`${source}/feed?a=1&amp;b=2`), ...options);
    expect([status, stdout]).toEqual([0, list(through.replaceAll("&", "&amp;"))]);
    expect(feed(stdout, ...options).stdout).toBe(stdout);
    expect(await (await fetch(through)).text()).toContain(items(TITLES.slice(1)).join(""));
    expect(feed(stdout)).toMatchObject({ status: 2, stderr: expect.stringContaining("--via") });
  });
});
