// Draws docs/studio.png from the built studio: npm run screenshot
import { launchChromium } from "../test/support/chromium.ts";
import { serve } from "../test/support/serve.ts";

const browser = await launchChromium();
const service = await serve(["--threads", "1"]);
try {
  const viewport = { width: 1240, height: 800 };
  const page = await browser.newPage({ viewport, deviceScaleFactor: 1.5, reducedMotion: "reduce" });
  await page.goto(service.url);
  await page.getByRole("button", { name: "Show an example" }).click();
  await page.locator(".pin").nth(2).waitFor();
  await page.locator(":focus").blur();
  await page.evaluate(() => document.fonts.ready);
  const height = (await page.locator("footer").boundingBox())?.y ?? viewport.height;
  await page.screenshot({
    path: "docs/studio.png",
    fullPage: true,
    clip: { x: 0, y: 0, ...viewport, height: height + 28 },
  });
} finally {
  await Promise.all([browser.close(), service.stop()]);
}
