import { readFileSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import type { Browser, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { loadModel } from "../dist/index.js";
import { levelOf } from "../src/judge/level.ts";
import reference from "../web/reference.json" with { type: "json" };
import { baitmeter } from "./run-command.ts";
import { lacksChromium, launchChromium } from "./support/chromium.ts";
import { loopback } from "./support/loopback.ts";
import { type Served, serve } from "./support/serve.ts";

const model = await loadModel();
const BAIT = "You won't believe these 17 amazing tricks";
const PLAIN = "Police arrest two men after fatal shooting in Texas, officials say";
const MARKUP = `<img src=x onerror="window.ran=1"> You won't believe </textarea><b>this</b> &amp; that`;
const CSV = `id;Headline\n1;${PLAIN}\n2;${BAIT}\n3;"${MARKUP.replaceAll('"', '""')}"\n4;\n5;=SUM(A1) is all you need\n`;
const WAIT = { timeout: 30_000 };

const escaped = MARKUP.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const items = [PLAIN, BAIT, escaped].map(
  (title) => `<item><title>${title}</title><link>javascript:window.ran=1</link></item>`,
);
const source = await loopback({ "/feed": `<rss><channel><title>News</title>${items.join("")}</channel></rss>` });

it("has a reference that was measured with the bundled model", () => {
  expect(reference.model, "Run `npm run reference -- DATA_FOLDER`").toBe(model.id);
});

describe.skipIf(lacksChromium())("the studio", () => {
  let browser: Browser;
  let service: Served;
  let page: Page;
  const errors = [];

  beforeAll(async () => {
    [browser, service] = await Promise.all([
      launchChromium(),
      serve(["--threads", "1", "--allow-host", new URL(source).host]),
    ]);
    page = await browser.newPage({ reducedMotion: "reduce", permissions: ["clipboard-read", "clipboard-write"] });
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(service.url);
    await page.getByText(`Model ${model.id}`).waitFor();
    await page.evaluate(axe.source);
  });
  afterAll(() => Promise.all([browser?.close(), service?.stop()]));
  afterEach(async () => expect([errors, await page.evaluate("window.ran")]).toEqual([[], undefined]));

  const scores = (selector) =>
    page.locator(`${selector} data`).evaluateAll((all) => all.map(({ value }) => Number(value)));
  const scoresOf = async (...texts) => (await model.scoreAll(texts)).map(({ score }) => score);
  const press = (name) => page.getByRole("button", { name, exact: true }).first().press("Enter");

  /** No finding from axe, light on a desktop and dark on a phone, and nothing wider than the screen. */
  async function expectAccessible() {
    for (const [colorScheme, width] of [
      ["dark", 320],
      ["light", 1200],
    ]) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 800 });
      const found = await page.evaluate(async () => (await window.axe.run({ resultTypes: ["violations"] })).violations);
      expect(found.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
      expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(width);
    }
  }

  async function drop(name, content) {
    const dataTransfer = await page.evaluateHandle(
      ([name, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      [name, [...Buffer.from(content)]],
    );
    await page.dispatchEvent("body", "drop", { dataTransfer });
  }

  it("judges and compares drafts as the library does, by keyboard alone, and sends them nowhere", async () => {
    const sent = [];
    await page.evaluate(async () => void (await document.fonts.ready));
    page.on("request", (request) => sent.push(request.url()));
    await page.keyboard.type(BAIT);
    for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    await page.keyboard.type(PLAIN);
    const expected = await scoresOf(BAIT, PLAIN);
    await expect.poll(() => scores(".verdict"), WAIT).toEqual(expected);
    const levels = await page.locator(".level").allTextContents();
    expect(levels.map((text) => text.toLowerCase())).toEqual(expected.map((score) => `${levelOf(score)} baiting`));
    const [strongest] = (await model.explain(BAIT)).words.sort((a, b) => b.effect - a.effect);
    expect(await page.locator(".pulls mark.up").first().textContent()).toBe(strongest.text);
    expect(await page.locator(".rank").allTextContents()).toEqual([
      expect.stringMatching(/^More baiting/),
      expect.stringMatching(/^Plainer/),
    ]);
    expect(await page.locator(".pin").allTextContents()).toEqual(["B", "A"]);
    expect(sent).toEqual([]);
  });

  it("asks accurate for a second opinion, and forgets it when the draft changes", async () => {
    const accurate = await loadModel("accurate", { threads: 1 });
    await page.getByText("Sends this draft to the server").first().waitFor();
    await press("Ask for a second opinion");
    await expect.poll(() => scores(".answer"), WAIT).toEqual([(await accurate.score(BAIT)).score]);
    await accurate.close();
    await expectAccessible();
    await page.locator("#draft-A").fill("Привет, как у тебя дела");
    await page.getByText("The model reads only English.").waitFor();
    expect(await scores(".answer")).toEqual([]);
  });

  it("shows markup as text", async () => {
    await press("Remove draft B");
    await page.keyboard.press("ControlOrMeta+A");
    await page.keyboard.insertText(MARKUP);
    await expect.poll(() => scores(".verdict"), WAIT).toEqual(await scoresOf(MARKUP));
    expect(await page.locator(".backdrop").textContent()).toBe(`${MARKUP}\u200b`);
    expect(await page.locator("main img").count()).toBe(0);
  });

  it("scores a dropped file, sorts it, and downloads what the command writes", async () => {
    await drop("week.csv", CSV);
    await page.getByText("Scored 5 rows.").waitFor();
    const expected = (await scoresOf(PLAIN, BAIT, MARKUP, "=SUM(A1) is all you need")).filter(
      (score) => score !== null,
    );
    expect(await scores("tbody")).toEqual(expected.toSorted((a, b) => b - a));
    await page.getByRole("button", { name: "Row" }).press("Enter");
    expect((await page.locator("td.headline").allTextContents()).slice(0, 4)).toEqual([PLAIN, BAIT, MARKUP, ""]);
    const [download] = await Promise.all([page.waitForEvent("download"), press("Download as CSV")]);
    expect(readFileSync(await download.path(), "utf8")).toBe(
      baitmeter(["score", "--format", "csv"], { input: CSV }).stdout,
    );
    await expectAccessible();
  });

  it("offers the columns when it knows none as the headline, and turns pages", async () => {
    await drop(
      "odd.csv",
      `ref,wording\n${Array.from({ length: 60 }, (_, at) => `${at},The story of day ${at}\n`).join("")}`,
    );
    await page
      .getByRole("alert")
      .getByText(/pick one of "ref", "wording" below\.$/)
      .waitFor();
    await page.getByLabel("Headline column").selectOption("wording");
    await press("Next");
    await page.getByText("51–60 of 60").waitFor();
    expect(await page.locator("tbody tr").count()).toBe(10);
  });

  it.each(["posts.xlsx", "posts-zstd.parquet"])("reads %s with the command's readers", async (name) => {
    const path = join(import.meta.dirname, "../src/formats/fixtures", name);
    const lines = baitmeter(["score", path]).stdout.trim().split("\n");
    await page.setInputFiles("#file", path);
    await page.getByRole("heading", { name }).waitFor();
    const expected = lines.map((line) => JSON.parse(line).score).filter((score) => score !== null);
    expect(expected.length).toBeGreaterThan(0);
    expect(await scores("tbody")).toEqual(expected.sort((a, b) => b - a).slice(0, 50));
  });

  it("previews a feed, and copies an address that hides what it showed", async () => {
    await page.getByRole("link", { name: "Feed" }).press("Enter");
    await page.getByLabel("The feed's address").fill(`${source}/missing`);
    await press("Preview");
    await page.getByRole("alert").getByText("answered 404").waitFor();
    await page.getByLabel("The feed's address").fill(`${source}/feed`);
    await press("Preview");
    await page.getByRole("radio", { name: /Balanced/ }).press("ArrowRight");
    await page.getByRole("radio", { name: /Label it/ }).press("ArrowRight");
    await press("Copy");
    await page.getByText("Copied.").waitFor();
    const address = await page.evaluate("navigator.clipboard.readText()");
    expect(address).toMatch(/mode=hide&threshold=0\.35$/);
    const kept = await page.locator('[data-fate="keep"] .headline').allTextContents();
    const served = await (await fetch(address)).text();
    const below = (await scoresOf(PLAIN, BAIT)).map((score) => score < 0.35);
    for (const shown of [kept, served]) expect([shown.includes(PLAIN), shown.includes(BAIT)]).toEqual(below);
    expect(await page.locator(".items :is(a, img)").count()).toBe(0);
    await expectAccessible();
  });

  it("works as a static site in a subfolder, without what needs a server", async () => {
    await page.route(`${source}/site/**`, (route) =>
      route.fulfill({ path: join("dist/studio", route.request().url().split("/site/")[1] || "index.html") }),
    );
    await page.goto(`${source}/site/`);
    await page.locator("#draft-A").fill(BAIT);
    await page.reload();
    await expect.poll(() => scores(".verdict"), WAIT).toEqual(await scoresOf(BAIT));
    expect(await page.getByRole("link", { name: "Feed" }).count()).toBe(0);
    expect(await page.getByText("second opinion").count()).toBe(0);
  });
});
