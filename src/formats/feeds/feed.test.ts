import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readBrief, readRows } from "../../../test/support/read-rows.ts";
import { parseFeed } from "./feed.ts";
import { parseOpml } from "./opml.ts";
import { childElements, parseXml } from "./xml.ts";

const rss = (...items) =>
  `<?xml version="1.0"?>\n<rss version="2.0"><channel><title>Feed</title>\n${items.map((item) => `<item>${item}</item>\n`).join("")}</channel></rss>`;
const atom = (entry) =>
  `<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://a.example/x/"><entry>${entry}</entry></feed>`;

test.each([
  [rss("<title><![CDATA[Tom & Jerry &#8217;s <b>big</b> day]]></title>"), "Tom & Jerry ’s big day"],
  [rss("<title>Tom &amp;amp; Jerry&amp;#39;s day</title>"), "Tom & Jerry's day"],
  [rss("<title>Caf&eacute; R&D at AT&T: I <3 it&#146;s</title>"), "Café R&D at AT&T: I <3 it’s"],
  [rss("<title>Why &lt;b&gt; is not bold, and 1 &lt; 2</title>"), "Why <b> is not bold, and 1 < 2"],
  [rss("<media:title>A picture</media:title><title>\n  The  story\n</title>"), "The story"],
  [rss("<description>&lt;p&gt;No title&lt;/p&gt;&lt;p&gt;here&lt;/p&gt;</description>"), "No title here"],
  [atom('<title type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">A <em>big</em> day</div></title>'), "A big day"],
  [atom('<title type="html">A &lt;em&gt;big&lt;/em&gt; &amp;lt;i&amp;gt; day</title>'), "A big <i> day"],
  [atom("<source><title>Elsewhere</title></source><title>Here</title>"), "Here"],
  ['<rdf:RDF xmlns:rdf="r"><channel><title>F</title></channel><item><title>In RDF</title></item></rdf:RDF>', "In RDF"],
  ['<a:feed xmlns:a="a"><a:entry><a:title>Prefixed</a:title></a:entry></a:feed>', "Prefixed"],
  ['{"version":"https://jsonfeed.org/version/1.1","title":"F","items":[{"title":"In JSON"}]}', "In JSON"],
])("an item is the text that a reader sees: %#", async (feed, headline) => {
  expect(await readBrief("standard input", feed)).toEqual([`1: ${headline}`]);
});

test("items have their own ids and whole links", async () => {
  const [entry] = await readRows(
    "a.xml",
    atom('<id>tag:7</id><link rel="enclosure" href="a.mp3"/><link href="story?a=1&amp;b"/>'),
  );
  expect(entry).toMatchObject({ id: "tag:7", url: "https://a.example/x/story?a=1&b" });
  const [item] = await readRows("a.rss", rss("<guid>https://a.example/1</guid>"));
  expect(item).toMatchObject({ id: "https://a.example/1", url: "https://a.example/1", headline: "" });
});

test("Latin-1 is read whether or not it is declared, and other encodings by their declaration", async () => {
  const latin = rss("<title>Caf\xe9 \x93ouvert\x94</title>");
  for (const declared of ["", ' encoding="UTF-8"', ' encoding="ISO-8859-1"']) {
    expect(await readBrief("a.rss", Buffer.from(latin.replace('"1.0"', `"1.0"${declared}`), "latin1"))).toEqual([
      "1: Café “ouvert”",
    ]);
  }
  const turkish = Buffer.from(rss("<title>\xfeok</title>"), "latin1");
  expect(await readBrief("feed", turkish, { contentType: "text/xml; charset=iso-8859-9" })).toEqual(["1: şok"]);
  expect(await readBrief("a.rss", Buffer.from(`\ufeff${rss("<title>Café</title>")}`, "utf16le"))).toEqual(["1: Café"]);
});

test("a damaged feed loses nothing in silence", async () => {
  const whole = rss("<title>One</title><description>a<br>b</description>", "<title>Two and more</title>");
  expect(await readBrief("a.rss", whole)).toEqual(["1: One", "2: Two and more"]);
  expect(await readBrief("a.rss", whole.slice(0, whole.indexOf("and more")))).toEqual([
    "1: One",
    "2! line 4: its title is never closed",
  ]);
  expect((await readBrief("a.rss", whole.slice(0, whole.lastIndexOf("<item>"))))[1]).toContain("cut short");
  expect(await readBrief("a.rss", whole.replace("</item>", ""))).toEqual(["1: One", "2: Two and more"]);
});

test("what is not a feed, or is too deep, is refused, and entities that a feed defines are not expanded", async () => {
  await expect(readRows("a.xml", '<?xml version="1.0"?><urlset/>')).rejects.toThrow("its root is <urlset>");
  await expect(readRows("a.rss", rss("<a>".repeat(10_000)))).rejects.toThrow("more than 500 levels");
  const defined = rss("<title>&b;</title>").replace(
    "<rss",
    '<!DOCTYPE rss [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><rss',
  );
  expect(await readBrief("a.rss", defined)).toEqual(["1: &b;"]);
});

test("offsets give back each element exactly", async () => {
  const filler = fc.constantFrom("", " ", "é😀", "&amp;", "<!-- <x> -->", "<![CDATA[<y>]]>", "<?pi a?>", "\r\n");
  const { node } = fc.letrec((tie) => ({
    node: fc.record({
      attribute: fc.constantFrom("", ' a="1>/"', "\n b='/' "),
      space: fc.constantFrom("", " "),
      short: fc.boolean(),
      inner: fc.array(fc.oneof({ maxDepth: 3 }, filler, tie("node")), { maxLength: 4 }),
    }),
  }));
  const innerOf = ({ inner, short }) =>
    short ? "" : inner.map((one) => (typeof one === "string" ? one : print(one))).join("");
  const print = (one) => (one.short ? `<n${one.attribute}/>` : `<n${one.attribute}>${innerOf(one)}</n${one.space}>`);
  const check = (text, element, made) => {
    expect([
      text.slice(element.start, element.end),
      text.slice(element.innerStart, element.innerEnd),
      element.closed,
    ]).toEqual([print(made), innerOf(made), true]);
    const children = made.short ? [] : made.inner.filter((one) => typeof one !== "string");
    for (const [at, child] of children.entries()) check(text, childElements(element)[at], child);
  };
  const property = fc.property(node, (made) => {
    const text = `<?xml version="1.0"?>${print(made)}`;
    check(text, parseXml("made", text), made);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
  const text = rss("<title>One</title>");
  const { title } = parseFeed("a", text).items[0];
  expect(text.slice(title.innerStart, title.innerEnd)).toBe("One");
});

test("a subscription list gives the feeds of all its folders", () => {
  const list =
    '<opml><body><outline text="News"><outline text="A &amp; B" xmlUrl="feed://a.example/f"/></outline><outline title="C" xmlurl="https://c.example/"/></body></opml>';
  expect(parseOpml("a", list)).toMatchObject([
    { title: "A & B", url: "http://a.example/f" },
    { title: "C", url: "https://c.example/" },
  ]);
});
