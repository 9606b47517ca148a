import { expect, test } from "vitest";
import { readBrief, readRows } from "../../../test/support/read-rows.ts";
import { pageRow } from "./page.ts";

const STORY =
  "<p>The crews went back to work on Monday after talks that ran through the night at the town hall.</p>".repeat(5);
const site = (name) => `<meta property="og:site_name" content="${name}">`;
const page = (title, head = "", body = STORY) =>
  `<!doctype html><html><head><title>${title}</title>${head}</head><body>${body}</body></html>`;
const read = (html, url) => pageRow(html, url, { articles: false });

test("a page gives its headline, description, article and picture", async () => {
  const head = `${site("Gazette")}<meta name="description" content="Crews &amp; owners agree"><meta property="og:image" content="/f.jpg">`;
  const body = `<nav><a href="/a">Sport</a></nav><article><h1>Ferry strike ends</h1>${STORY}</article><footer><p>All rights reserved.</p></footer>`;
  const [row] = await readRows("page", page("Ferry strike ends | Gazette", head, body), {
    url: "https://gazette.example/a/b",
  });
  expect(row).toMatchObject({ headline: "Ferry strike ends", pictures: ["https://gazette.example/f.jpg"] });
  expect(row.post.description).toBe("Crews & owners agree");
  expect(new Set(row.post.paragraphs)).toEqual(new Set([/<p>(.*?)</.exec(STORY)[1]]));
});

test.each([
  ["Strike ends - The Harbour Gazette", site("Harbour Gazette"), "Strike ends"],
  ["Gazette: Strike ends", site("Gazette"), "Strike ends"],
  ["Review: Dune - a triumph | Gazette News", site("Gazette"), "Review: Dune - a triumph"],
  ["Strike ends - The Harbour Times", '<link rel="canonical" href="https://www.htimes.example/a">', "Strike ends"],
  [
    "Strike ends | Gazette",
    '<script type="application/ld+json">{"@graph":[{"@type":"WebSite","name":"Gazette"}]}</script>',
    "Strike ends",
  ],
  ["Ferry strike: what we know", site("Gazette"), "Ferry strike: what we know"],
  ["He opened the box - and screamed", "", "He opened the box - and screamed"],
  ["404 people rescued at sea", "", "404 people rescued at sea"],
  ["Access denied: how a town lost its clinic", "", "Access denied: how a town lost its clinic"],
  ["Just a moment of calm before the vote", "", "Just a moment of calm before the vote"],
])("the title %j", async (title, head, headline) => {
  expect((await read(page(title, head))).headline).toBe(headline);
});

test.each([
  ["an error page", page("404 Not Found", "", "<h1>Not Found</h1>")],
  ["an error page", page("Page not found | Gazette", "", `<h1>Oops</h1>${STORY}`)],
  ["an error page", page("Gazette", site("Gazette"), "<h1>Sorry, we can’t find that page</h1>")],
  ["an error page", page("503 Service Temporarily Unavailable", "", "")],
  ["a bot check", page("Just a moment...", "", "<div>Enable JavaScript and cookies to continue</div>")],
  ["a bot check", page("Attention Required! | Cloudflare", "", "")],
  ["a bot check", page("gazette.example", "", "<p>Please verify you are a human to go on.</p>")],
  ["a consent wall", page("Before you continue to Gazette", "", "<button>Accept all</button>")],
  [
    "a consent wall",
    page(
      "Ferry strike ends at last",
      "",
      "<p>We and our 812 partners use cookies to store data.</p><button>OK</button>",
    ),
  ],
])("%s is unreadable", async (kind, html) => {
  expect((await read(html)).problem).toContain(kind);
});

test("an article under a cookie notice, or named like an error, is still an article", async () => {
  const notice = "<div><p>We use cookies to improve this site.</p></div>";
  expect((await read(page("Ferry strike ends", "", notice + STORY))).headline).toBe("Ferry strike ends");
  expect((await read(page("Forbidden", '<meta property="og:type" content="article">'))).headline).toBe("Forbidden");
});

test("a page is decoded as it declares, or as its bytes show", async () => {
  const russian = Buffer.from(page("\xcc\xe8\xf0", '<meta charset="windows-1251">'), "latin1");
  expect(await readBrief("a.html", russian, { articles: false })).toEqual(["1: Мир"]);
  expect(await readBrief("a.html", page("Café’s end", '<meta charset="iso-8859-1">'), { articles: false })).toEqual([
    "1: Café’s end",
  ]);
});

test("a page past a limit is one unreadable row", async () => {
  expect((await readBrief("a.html", page("Deep", "", "<div>".repeat(10_000))))[0]).toContain("more than 500 levels");
  expect((await readBrief("a.html", page("Wide", "", "<br>".repeat(100_001))))[0]).toContain("over 100000 elements");
});
