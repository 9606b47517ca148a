import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { editFeed } from "./edit-feed.ts";
import { planFeed } from "./plan-feed.ts";

/** Cleans a feed in which every headline with "wow" is bait. */
async function cleanBytes(bytes, { url, ...options } = {}) {
  const plan = await planFeed({ name: "f", bytes, url });
  const verdicts = plan.items.map(({ headline }) => ({ clickbait: /wow/i.test(headline) }));
  return Buffer.from(editFeed(plan, verdicts, { mode: "label", ...options }));
}
const clean = async (text, options) => `${await cleanBytes(Buffer.from(text), options)}`;
const rss = (inner) => `<rss version="2.0"><channel><title>T</title>${inner}</channel></rss>`;
const atom = (inner) => `<feed xmlns="http://www.w3.org/2005/Atom">${inner}</feed>`;
const item = (title, rest = "") => `<item><title>${title}</title><guid>1</guid>${rest}</item>`;
const TAG = "<category>clickbait</category>";
const HIDE = { mode: "hide" };

describe("label", () => {
  it.each([
    ["Wow &amp; more", "[Clickbait] Wow &amp; more"],
    ["\n  <![CDATA[Wow <3]]>", "\n  <![CDATA[[Clickbait] Wow <3]]>"],
  ])("marks the title %j, adds a category and changes nothing else", async (title, marked) => {
    const rest = `<enclosure url='http://a.test/?a&amp;b' length="1"/><!-- > --><x:y z=">"/>`;
    expect(await clean(rss(item("Plain") + item(title, rest)))).toBe(rss(item("Plain") + item(marked, rest + TAG)));
  });

  it("marks Atom's XHTML inside its wrapper, and keeps the feed's prefix", async () => {
    const feed = (mark, tag) =>
      `<a:feed xmlns:a="http://www.w3.org/2005/Atom"><a:entry><a:id>1</a:id>` +
      `<a:title type="xhtml"> <div>${mark}<b>Wow</b></div></a:title>${tag}</a:entry></a:feed>`;
    expect(await clean(feed("", ""))).toBe(feed("[Clickbait] ", '<a:category term="clickbait"/>'));
  });

  it.each(["<title>Wow</title>", "<title/><guid>1</guid><description>Wow</description>"])(
    "gives only the category to %s",
    async (inner) => expect(await clean(rss(`<item>${inner}</item>`))).toBe(rss(`<item>${inner}${TAG}</item>`)),
  );

  it("labels an item once, however often it is cleaned", async () => {
    const once = await clean(rss(item("Wow")));
    expect(await clean(once)).toBe(once);
  });
});

describe("hide", () => {
  it("drops the item, and its line", async () => {
    expect(await clean(rss(`\n ${item("Wow")}\n ${item("Plain")}\n`), HIDE)).toBe(rss(`\n ${item("Plain")}\n`));
  });

  it("drops an RDF item from the channel's list too", async () => {
    const rdf = (names) =>
      `<rdf:RDF><channel><items><rdf:Seq>${names.map((name) => `<rdf:li rdf:resource="${name}"/>`).join("")}</rdf:Seq>` +
      `</items></channel>${names.map((name) => `<item rdf:about="${name}"><title>${name}</title></item>`).join("")}</rdf:RDF>`;
    expect(await clean(rdf(["wow", "plain"]), HIDE)).toBe(rdf(["plain"]));
    expect(await clean(rdf(["wow"]))).toMatch(/<dc:subject xmlns:dc="[^"]+">clickbait<\/dc:subject><\/item>/);
  });

  it("keeps an item that is never closed, since others are inside it", async () => {
    const feed = rss(`<item><title>Wow</title>${item("Plain")}`);
    expect(await clean(feed, HIDE)).toBe(feed);
  });
});

describe("a feed's own links", () => {
  const links = (self) => `<link href="http://a.test/"/><link title="é" href='${self}' rel="self"/>`;

  it("lose the hub, and name the cleaned feed as self", async () => {
    const feed = atom(`<link rel="hub" href="http://hub.test/"/>${links("http://a.test/feed")}`);
    expect(await clean(feed, { self: "http://s.test/?a='&b" })).toBe(atom(links("http://s.test/?a=%27&amp;b")));
    expect(await clean(feed)).toBe(atom('<link href="http://a.test/"/>'));
  });

  it("include a podcast's new address", async () => {
    const feed = (address) => rss(`<itunes:new-feed-url>${address}</itunes:new-feed-url>`);
    expect(await clean(feed("http://a.test/"), { self: "http://s.test/" })).toBe(feed("http://s.test/"));
  });

  it("still lead to the source when they are relative", async () => {
    const url = "http://a.test/x/feed";
    const entry = (href) => `<entry><link href="${href}"/></entry></feed>`;
    expect(await clean(`<feed>${entry("1")}`, { url })).toBe(`<feed xml:base="${url}">${entry("1")}`);
    expect(await clean(`<feed xml:base="/y/">${entry("1")}`, { url })).toBe(
      `<feed xml:base="http://a.test/y/">${entry("1")}`,
    );
    expect(await clean(`<feed>${entry(url)}`, { url })).toBe(`<feed>${entry(url)}`);
  });
});

describe("encodings", () => {
  it.each([
    ["utf-8", "é😀", true],
    ["windows-1252", "“é”", false],
    ["windows-1251", "Привет", false],
    ["shift_jis", "表ソ日本", false],
    ["utf-16le", "㰀é😀", true],
    ["utf-16be", "㰀é😀", true],
  ])("%s stays byte for byte", async (encoding, text, addBOM) => {
    const bytes = (inner) =>
      iconv.encode(`<?xml version="1.0" encoding="${encoding}"?>${rss(inner)}`, encoding, { addBOM });
    const given = bytes(item(text) + item(`${text} wow`) + item(text));
    const labelled = bytes(item(text) + item(`[Clickbait] ${text} wow`, TAG) + item(text));
    expect(await cleanBytes(given)).toEqual(Buffer.from(labelled));
    expect(await cleanBytes(given, HIDE)).toEqual(Buffer.from(bytes(item(text) + item(text))));
  });

  it("keeps bytes that do not decode, and the item that they make unreadable", async () => {
    const sound = item("caf\xc3\xa9 \xe2\x80\x99 na\xc3\xafve");
    const bytes = (last) => Buffer.from(rss(`${`${sound}\n`.repeat(5)}${item("wow \xff")}\n${last}`), "latin1");
    expect(await cleanBytes(bytes(item("wow")), HIDE)).toEqual(bytes(""));
  });

  it("reads a gzipped feed", async () => {
    expect(`${await cleanBytes(gzipSync(rss(item("wow"))), HIDE)}`).toBe(rss(""));
  });
});

it("edits any feed as if it had been written that way", async () => {
  const title = fc.string({ unit: fc.constantFrom(..."ab é'\">😀", "&amp;", "&#60;") });
  const posts = fc.array(fc.record({ title, bait: fc.boolean() }), { maxLength: 8 });
  const property = fc.property(posts, async (all) => {
    const write = (bait) => rss(all.map((one) => (one.bait ? bait(`wow${one.title}`) : item(one.title))).join(""));
    expect(await clean(write(item))).toBe(write((text) => item(`[Clickbait] ${text}`, TAG)));
    expect(await clean(write(item), HIDE)).toBe(write(() => ""));
  });
  await fc.assert(property, { seed: 2, numRuns: 60 });
});

it("cleans a JSON Feed", async () => {
  const version = "https://jsonfeed.org/version/1.1";
  const [bait, plain] = [
    { id: "1", title: "Wow é", tags: ["a"], _x: 1 },
    { id: "2", title: "Plain" },
  ];
  const cleaned = async (items, options) =>
    JSON.parse(await clean(JSON.stringify({ version, feed_url: "http://a.test/", hubs: [{}], items }), options));
  expect(await cleaned([bait, plain], { self: "http://s.test/" })).toEqual({
    version,
    feed_url: "http://s.test/",
    items: [{ ...bait, title: "[Clickbait] Wow é", tags: ["a", "clickbait"] }, plain],
  });
  for (const items of [[], [bait], [bait, plain], [plain, bait, plain, bait]]) {
    expect(await cleaned(items, HIDE)).toEqual({ version, items: items.filter((one) => one === plain) });
  }
});

it.each([
  [rss(item("a")).slice(0, -10), /cut short/],
  ["<html><body>Sign in</body></html>", /not an RSS, RDF or Atom feed/],
  ["", /not an RSS, RDF or Atom feed/],
  ['{"error": 1}', /not a JSON Feed/],
])("refuses %j", (text, message) => expect(clean(text)).rejects.toThrow(message));
