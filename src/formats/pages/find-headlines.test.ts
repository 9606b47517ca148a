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
