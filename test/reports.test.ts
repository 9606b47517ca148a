import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { baitmeter, scratchFolder } from "./run-command.ts";
import { lacksChromium, launchChromium } from "./support/chromium.ts";
import { BAIT, NEWS } from "./support/headlines.ts";

const folder = scratchFolder();
const MARKUP = `You won't believe </td><script>document.title = "run"</script> this <img src=x> & "that"`;
const data = join(folder, "<b>posts.jsonl");
const rows = [...BAIT.map((text) => ({ text, label: 1 })), ...[MARKUP, ...NEWS].map((text) => ({ text, label: 0 }))];
writeFileSync(data, rows.map((row) => JSON.stringify(row)).join("\n"));

describe.skipIf(lacksChromium())("a report", () => {
  test.each([
    ["evaluate", ["Calibration", "Precision against recall", "Choosing a threshold", "labelled clickbait\t6\t0"]],
    ["score", ["The spread of scores", "By source", "Posts judged\n13"]],
  ])("of %s is one page, in which users' text stays text", async (command, parts) => {
    const report = join(folder, `${command}.html`);
    expect(baitmeter([command, data, "--report", report]).status).toBe(0);
    const browser = await launchChromium();
    try {
      const page = await browser.newPage();
      await page.goto(pathToFileURL(report).href);
      const text = await page.innerText("body");
      for (const part of [MARKUP, "<b>posts.jsonl", ...parts]) expect(text).toContain(part);
      expect(await page.locator("script, img, b, link").count()).toBe(0);
      expect(await page.locator(command === "score" ? "td mark" : "svg circle").count()).toBeGreaterThan(2);
    } finally {
      await browser.close();
    }
  });
});
