import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadModel } from "../src/index.ts";
import { scratchFolder } from "./run-command.ts";
import { loopback } from "./support/loopback.ts";
import { jsonLines, startCommand } from "./support/run-async.ts";

const BAIT = "You won't believe what happened next";
const NEWS = "Senate passes the budget after a long debate";
const PARAGRAPH = "The vote came late on Tuesday, after both parties agreed to put off a decision on farm subsidies.";
const feed = (...titles) =>
  `<rss><channel>${titles.map((title) => `<item><title>${title}</title></item>`).join("")}</channel></rss>`;

const cwd = scratchFolder();
const base = await loopback({
  "/": `<html><body><h2><a href="/story">${NEWS}</a></h2><h2><a href="/gone">${BAIT}</a></h2></body></html>`,
  "/story": `<html><head><title>Budget passes</title></head><body><article><p>${PARAGRAPH}</p></article></body></html>`,
  "/sober": feed(NEWS, NEWS),
  "/loud": feed(BAIT, NEWS, ""),
});

const score = (...words) => startCommand(["score", ...words], { cwd }).ended;

test("pages and feeds are scored by address, and a dead address is a row", async () => {
  const { status, stdout } = await score(`${base}/story`, `${base}/gone`, `${base}/sober`);
  expect(status).toBe(3);
  expect(jsonLines(stdout)).toMatchObject([
    { source: `${base}/story`, url: `${base}/story`, headline: "Budget passes", score: expect.any(Number) },
    { reason: "unreadable", detail: "the server answered 404 Not Found" },
    { id: "1", headline: NEWS },
    { id: "2", headline: NEWS },
  ]);
});

test("--links --fetch judges each headline with its article, or alone if that is gone", async () => {
  const { status, stdout, stderr } = await score(base, "--links", "--fetch", "--model", "linear");
  const posts = [{ text: NEWS, title: "Budget passes", paragraphs: [PARAGRAPH] }, BAIT];
  expect(jsonLines(stdout)).toMatchObject(await (await loadModel("linear")).scoreAll(posts));
  expect([status, stderr]).toEqual([0, expect.stringContaining("Row 2 is judged without its article")]);
});

test("a subscription list is ranked by share of bait, with a row for a dead feed", async () => {
  const outlines = ["gone", "sober", "story", "loud"].map(
    (name) => `<outline text="${name}" xmlUrl="${base}/${name}"/>`,
  );
  writeFileSync(join(cwd, "list.opml"), `<opml><body>${outlines.join("")}</body></opml>`);
  const { status, stdout } = await score("list.opml");
  expect(status).toBe(3);
  expect(jsonLines(stdout)).toMatchObject([
    { title: "loud", items: 3, judged: 2, bait: 1, share: 0.5 },
    { title: "sober", share: 0 },
    { title: "gone", reason: "unreadable" },
    { title: "story", detail: expect.stringContaining("not an RSS") },
  ]);
});
