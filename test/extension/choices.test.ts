import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadModel } from "../../dist/browser.js";
import { baitmeter } from "../run-command.ts";
import { lacksChromium } from "../support/chromium.ts";
import { BAIT, frontPage, MIXED, NEWS } from "./pages.ts";
import { eventually, extensionSession, marks } from "./session.ts";

describe.skipIf(lacksChromium())("the reader's choices", () => {
  const browser = extensionSession();

  /** A headless browser draws no menu, so its item's event is raised in the background. */
  async function chooseInMenu(page, text, menuItemId) {
    await page.getByText(text).dispatchEvent("contextmenu");
    await browser.worker.evaluate(async (menuItemId) => {
      // This fails unless the item exists.
      await chrome.contextMenus.update(menuItemId, {});
      const [tab] = await chrome.tabs.query({ active: true });
      chrome.contextMenus.onClicked.dispatch({ menuItemId, frameId: 0 }, tab);
    }, menuItemId);
  }

  test("the popup counts, and its slider and modes act at once", async () => {
    const texts = [...MIXED, "Why the price of coffee keeps rising", "How a small town rebuilt its library"];
    const scores = (await (await loadModel()).scoreAll(texts)).map(({ score }) => score);
    const from = (threshold) => texts.filter((_, at) => scores[at] >= threshold);
    const page = await browser.visit(frontPage(texts));
    const popup = await browser.openPopup(page);
    await eventually(() => popup.locator(".tally").textContent()).toBe(
      `${from(0.5).length} of 10 headlines here are bait`,
    );
    expect(from(0.15).length).toBeGreaterThan(from(0.85).length);
    for (const strictness of [85, 15]) {
      await popup.getByLabel("Strictness").fill(String(strictness));
      await eventually(() => marks(page)).toEqual(from((100 - strictness) / 100));
    }
    await popup.getByLabel("Strictness").fill("50");
    await popup.getByText("Dim").click();
    await eventually(() => page.locator("[data-baitmeter-card=dim]").count()).toBe(from(0.5).length);
    await popup.getByLabel("On", { exact: true }).click();
    await eventually(() => marks(page)).toEqual([]);
  });

  test("one click exempts the site and no other, until the options take it back", async () => {
    const other = await browser.visit(frontPage(), "localhost");
    const page = await browser.visit(frontPage());
    await eventually(() => marks(page)).toEqual(BAIT);
    const popup = await browser.openPopup(page);
    await popup.getByText("Exempt 127.0.0.1").click();
    await eventually(() => marks(page)).toEqual([]);
    await page.reload();
    await popup.getByText("This site is exempt.").waitFor();
    await other.reload();
    await eventually(() => marks(other)).toEqual(BAIT);
    expect(await marks(page)).toEqual([]);
    await (await browser.openOptions()).getByLabel("Remove 127.0.0.1").click();
    await eventually(() => marks(page)).toEqual(BAIT);
  });

  test("corrections and the reader's own model survive a restart", async () => {
    const page = await browser.visit(frontPage());
    await eventually(() => marks(page)).toEqual(BAIT);
    await page.getByText(BAIT[0]).hover();
    await page.getByText("This is fine").click();
    await chooseInMenu(page, NEWS[1], "bait");
    await eventually(() => marks(page)).toEqual([NEWS[1], ...BAIT.slice(1)]);
    const popup = await browser.openPopup(page);
    await popup.locator("#bait summary").click();
    await popup.getByLabel(`This is fine: ${BAIT[3]}`).click();
    await eventually(() => marks(page)).toEqual([NEWS[1], BAIT[1], BAIT[2]]);

    let options = await browser.openOptions();
    const [download] = await Promise.all([options.waitForEvent("download"), options.click("#export")]);
    const exported = join(browser.folder, download.suggestedFilename());
    await download.saveAs(exported);
    expect(readFileSync(exported, "utf8").trimEnd().split("\n").map(JSON.parse)).toEqual([
      { text: BAIT[0], clickbait: false },
      { text: NEWS[1], clickbait: true },
      { text: BAIT[3], clickbait: false },
    ]);
    const file = join(browser.folder, "mine.safetensors");
    expect(baitmeter(["train", "fast", "--from", "fast", exported, "-o", file])).toMatchObject({ status: 0 });
    const mine = await loadModel(readFileSync(file));
    await options.setInputFiles("#model-file", file);
    await eventually(() => options.textContent("#model")).toBe(mine.id);

    await browser.context.close();
    await browser.start();
    const capitals = MIXED.map((text) => text.toUpperCase().replace("'", "’"));
    const again = await browser.visit(frontPage(capitals));
    await eventually(() => marks(again)).toContain(capitals[2]);
    expect(await marks(again)).not.toContain(capitals[1]);
    const shown = Number(/\d+/.exec(await again.getByText(capitals[2]).getAttribute("aria-description")));
    expect(Math.abs(shown - 100 * (await mine.score(NEWS[1])).score)).toBeLessThan(1);

    options = await browser.openOptions();
    await eventually(() => options.textContent("#model")).toBe(mine.id);
    await options.click("#bundled");
    await options.getByLabel(`Forget ${BAIT[0]}`).click();
    await eventually(() => marks(again)).toContain(capitals[1]);
    options.once("dialog", (dialog) => dialog.accept());
    await options.click("#forget");
    await eventually(() => marks(again)).toEqual(capitals.filter((_, at) => at % 2 === 1));
  });

  test("a file that is no fast model is refused by name, and changes nothing", async () => {
    const options = await browser.openOptions();
    const cut = join(browser.folder, "cut.safetensors");
    writeFileSync(cut, readFileSync("weights/fast.safetensors").subarray(0, 100_000));
    for (const [file, fault] of [
      [cut, /^cut\.safetensors .*use a whole file/],
      ["weights/linear.safetensors", /is a linear model/],
    ]) {
      await options.setInputFiles("#model-file", file);
      await eventually(() => options.textContent("#model-fault")).toMatch(fault);
    }
    await options.reload();
    await eventually(() => options.textContent("#model")).toBe((await loadModel()).id);
  });

  test("what a newer release stored is not overwritten", async () => {
    const settings = { version: 2, value: { look: "new" } };
    await browser.worker.evaluate((settings) => chrome.storage.local.set({ settings }), settings);
    const options = await browser.openOptions();
    await options.getByText("Dim").click();
    await eventually(() => options.textContent("#fault")).toMatch(/newer Baitmeter saved your settings/);
    expect(await browser.stored()).toEqual({ settings });
  });

  test("it makes no request, keeps nothing of what was read, and shows a headline's markup as text", async () => {
    const { requests, server, worker } = browser;
    requests.length = server.requested.length = 0;
    const page = await browser.visit(frontPage([`${BAIT[0]} &lt;img src=x&gt;`, ...NEWS]));
    await page.locator("[data-baitmeter]").hover();
    await page.getByText("This is fine").waitFor();
    const popup = await browser.openPopup(page);
    await eventually(() => popup.textContent("#bait-list")).toContain("<img src=x>");
    await (await browser.openOptions()).getByText("built in").waitFor();
    expect(await browser.stored()).toEqual({});

    // The manifest's policy stops even a deliberate request from the background, while the page's own is seen.
    const attempt = (address) => fetch(address, { mode: "no-cors" }).then(Boolean, () => false);
    const control = server.add("");
    expect(requests.filter((address) => !address.startsWith("chrome-extension:"))).toEqual([page.url()]);
    expect([await worker.evaluate(attempt, control), await page.evaluate(attempt, control)]).toEqual([false, true]);
    expect(requests).toContain(control);
    const served = server.requested.filter((path) => path !== "/favicon.ico");
    expect(served).toEqual([page.url(), control].map((address) => new URL(address).pathname));
  });

  test.each(["chromium", "firefox"])("the zip for %s is at most 4 MB, and asks for little", (name) => {
    expect(statSync(join(browser.folder, `baitmeter-${name}.zip`)).size).toBeLessThanOrEqual(4e6);
    const manifest = JSON.parse(readFileSync(join(browser.folder, name, "manifest.json"), "utf8"));
    expect(manifest.permissions).toEqual(["storage", "contextMenus"]);
    expect(Object.keys(manifest).filter((key) => /host_permissions|accessible|connectable/.test(key))).toEqual([]);
  });
});
