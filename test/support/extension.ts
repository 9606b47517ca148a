import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { chromium, type Page } from "playwright-core";
import type { Settings } from "../../extension/shared/stored.ts";
import { chromiumOptions } from "./chromium.ts";

export function buildExtension(folder: string): void {
  execFileSync(process.execPath, ["scripts/build-extension.mjs", folder]);
}

/** Serves pages from loopback, and notes the path of every request. */
export async function servePages() {
  const pages = new Map<string, string>();
  const requested: string[] = [];
  const server = createServer(({ url = "" }, response) => {
    requested.push(url);
    // A strict policy, under which the extension's styles must still apply.
    const policy = "default-src 'none'; style-src 'nonce-page'; script-src 'nonce-page'; connect-src 'self'";
    response.writeHead(200, { "content-type": "text/html; charset=utf-8", "content-security-policy": policy });
    response.end(pages.get(url) ?? "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    requested,
    /** Returns the new page's address. */
    add(html: string, host = "127.0.0.1"): string {
      const path = `/page-${pages.size}`;
      pages.set(path, html);
      return `http://${host}:${(server.address() as AddressInfo).port}${path}`;
    },
    close(): void {
      server.close().closeAllConnections();
    },
  };
}

/** Starts Chromium with the extension that was built in `folder`, and with the profile that is kept there. */
export async function startWithExtension(folder: string) {
  const built = join(folder, "chromium");
  const context = await chromium.launchPersistentContext(join(folder, "profile"), {
    ...chromiumOptions([`--disable-extensions-except=${built}`, `--load-extension=${built}`]),
    viewport: { width: 1000, height: 700 },
  });
  const worker = context.serviceWorkers()[0] ?? (await context.waitForEvent("serviceworker"));
  async function open(address: string): Promise<Page> {
    const page = await context.newPage();
    await page.goto(address);
    return page;
  }
  const openOwn = (name: string) => open(new URL(name, worker.url()).href);
  return {
    context,
    worker,
    open,
    openOptions: () => openOwn("options.html"),
    /** A headless browser has no toolbar, so the popup opens in a tab of its own, behind the page. */
    async openPopup(page: Page): Promise<Page> {
      const popup = await context.newPage();
      await page.bringToFront();
      await popup.goto(new URL("popup.html", worker.url()).href);
      return popup;
    },
    /** Stores the default settings with these changes. */
    set: (change: Partial<Settings> = {}) =>
      worker.evaluate((value) => chrome.storage.local.set({ settings: { version: 1, value } }), {
        enabled: true,
        mode: "mark",
        threshold: 0.5,
        exempt: [],
        ...change,
      }),
  };
}
