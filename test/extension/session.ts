import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { scratchFolder } from "../run-command.ts";
import { buildExtension, servePages, startWithExtension } from "../support/extension.ts";

/** Builds the extension and starts a browser for one suite. Each test begins with nothing stored and no page open. */
export function extensionSession() {
  const folder = scratchFolder();
  const session = {
    folder,
    /** Every address that a page, a content script or the background asked for. */
    requests: [],
    async start() {
      Object.assign(session, await startWithExtension(folder));
      session.context.on("request", (request) => session.requests.push(request.url()));
    },
    visit: (html, host) => session.open(session.server.add(html, host)),
    badge: () =>
      session.worker.evaluate(async () =>
        chrome.action.getBadgeText({ tabId: (await chrome.tabs.query({ active: true }))[0].id }),
      ),
    stored: () => session.worker.evaluate(() => chrome.storage.local.get()),
  };
  beforeAll(async () => {
    buildExtension(folder);
    session.server = await servePages();
    await session.start();
  });
  afterEach(async () => {
    for (const page of session.context.pages().slice(1)) await page.close();
    await session.worker.evaluate(() => chrome.storage.local.clear());
  });
  afterAll(async () => {
    await session.context?.close();
    session.server?.close();
  });
  return session;
}

export const eventually = (look) => expect.poll(look, { timeout: 20_000 });

/** The texts that are marked, in shadow roots too. */
export const marks = (page) => page.locator("[data-baitmeter]").allTextContents();

export const cardOf = (page, text) => page.locator("article", { hasText: text });

export const heightOf = (locator) => locator.evaluate((element) => element.getBoundingClientRect().height);

export const styleOf = (locator, name) => locator.evaluate((element, name) => getComputedStyle(element)[name], name);

export const append = (page, selector, html) =>
  page.locator(selector).evaluate((element, html) => element.insertAdjacentHTML("beforeend", html), html);
