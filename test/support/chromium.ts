import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, type LaunchOptions } from "playwright-core";

const MISSING = "Chromium is not installed: put `chromium` on the PATH, or name the program in CHROMIUM.";

/** No host but this machine can be reached, whatever a page or the browser itself asks for. */
const LOOPBACK_ONLY = [
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  "--disable-sync",
];

function findChromium(): string | undefined {
  if (process.env.CHROMIUM) return process.env.CHROMIUM;
  const folders = (process.env.PATH ?? "").split(delimiter);
  return ["chromium", "chromium-browser"].flatMap((name) => folders.map((at) => join(at, name))).find(existsSync);
}

/**
 * Whether a suite must skip itself, which it then says. Under CI nothing skips, so launching fails instead.
 *
 * @example
 * describe.skipIf(lacksChromium())("the page", () => { … });
 */
export function lacksChromium(): boolean {
  if (process.env.CI || findChromium()) return false;
  console.warn(`Skipping the tests that need a browser. ${MISSING}`);
  return true;
}

/** Playwright's options for the system's Chromium: headless, and confined to loopback. */
export function chromiumOptions(args: readonly string[] = []): LaunchOptions {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(MISSING);
  return { executablePath, headless: true, args: ["--disable-gpu", ...LOOPBACK_ONLY, ...args] };
}

/** Starts the system's Chromium. The caller closes it. */
export const launchChromium = (args?: readonly string[]): Promise<Browser> => chromium.launch(chromiumOptions(args));
