import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findHeadlines } from "./find-headlines.ts";
import { linkRows, parsePage } from "./page.ts";

const FIXTURES = join(import.meta.dirname, "fixtures");

// A fixture is a folder with page.html, whose cards have `data-card`, and expected.txt.
describe.each(readdirSync(FIXTURES))("the front page %s", (name) => {
  const html = readFileSync(join(FIXTURES, name, "page.html"), "utf8");
  const expected = readFileSync(join(FIXTURES, name, "expected.txt"), "utf8")
    .trim()
    .split("\n");

  test("gives its headlines and nothing else", () => {
    expect(linkRows(html, undefined).map((row) => row.headline)).toEqual(expected);
  });

  test("gives each headline its own card, which holds its link", () => {
    const found = findHeadlines(parsePage(html));
    expect(found.map(({ card }) => card.hasAttribute("data-card"))).toEqual(expected.map(() => true));
    expect(found.every(({ card, link }) => card.contains(link))).toBe(true);
  });
});

test("a story that is shown twice is found twice but is one row, with its whole address", () => {
  const story = '<li><a href="a/1">Ferry strike ends after nine days</a></li>';
  const html = `<ul>${story}<li><a href="a/2">Budget passes after long debate</a></li>${story}</ul>`;
  expect(findHeadlines(parsePage(html))).toHaveLength(3);
  const urls = linkRows(html, "https://gazette.example/news/").map(({ url }) => url);
  expect(urls).toEqual(["https://gazette.example/news/a/1", "https://gazette.example/news/a/2"]);
});

test("names the element that shows each text, and passes over kickers and the headings of lists", () => {
  const found = findHeadlines(
    parsePage(`<main><a href="/trending"><h3 class="module-header">What is trending right now</h3></a>
      <a href="/a"><h3 class="kicker">The food chain</h3><h2>Harvest fails for a third year</h2></a>
      <div><a href="/b"><img></a><h4>Ferry strike ends after nine days</h4></div>
      <div class="ad"><a href="/c">Save on your car insurance today</a></div>
      <div class="outbrain-ad"><a href="/d">She opened the box and gasped</a></div></main>`),
  );
  expect(found.map(({ title, text }) => [title.localName, text])).toEqual([
    ["h2", "Harvest fails for a third year"],
    ["h4", "Ferry strike ends after nine days"],
    ["a", "She opened the box and gasped"],
  ]);
});

test("a card stays within the root, which may be the link itself", () => {
  const page = parsePage('<div><div id="new"><a href="/a">Ferry strike ends after nine days</a></div></div>');
  for (const root of page.querySelectorAll("#new, a")) expect(findHeadlines(root)[0].card).toBe(root);
});
