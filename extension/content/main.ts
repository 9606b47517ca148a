import { answer, type Tab } from "../shared/messages.ts";
import { read, siteOf } from "../shared/stored.ts";
import { interact } from "./interact.ts";
import { Marker } from "./marker.ts";

/** Headlines of each kind that the popup lists. */
const LISTED = 200;

const site = siteOf(location.hostname);
let running: { marker: Marker; stop: AbortController; correctChosen: Tab["correctChosen"] } | undefined;

function stop(): void {
  running?.stop.abort();
  running = undefined;
}

async function followSettings(): Promise<void> {
  const settings = await read("settings");
  if (!settings.enabled || settings.exempt.includes(site)) stop();
  else if (running) running.marker.apply(settings);
  else {
    const controller = new AbortController();
    const marker = new Marker(settings, controller.signal);
    running = { marker, stop: controller, correctChosen: interact(marker, controller.signal) };
  }
}

answer<Tab>("tab", () => ({
  async report() {
    const all = (running?.marker.list() ?? []).sort((a, b) => (b.score ?? 0) - (a.score ?? 0));
    const bait = all.filter((one) => one.bait);
    const headlines = [...bait.slice(0, LISTED), ...all.filter((one) => !one.bait).slice(0, LISTED)];
    return { site, judged: all.length, found: bait.length, headlines };
  },
  correctChosen: async (clickbait) => running?.correctChosen(clickbait),
}));

chrome.storage.onChanged.addListener((changes) => {
  if (changes.settings) followSettings();
  if (changes.corrections || changes.model) running?.marker.rejudge();
});

// A page that comes back from the browser's history has missed every change.
addEventListener("pageshow", async ({ persisted }) => {
  if (!persisted) return;
  await followSettings();
  running?.marker.rejudge();
  running?.marker.showCount(true);
});

// Chromium leaves this script running when the extension is disabled or removed, and does not say so.
for (const type of ["visibilitychange", "pointerover"]) {
  addEventListener(type, () => chrome.runtime?.id || stop(), { capture: true });
}

followSettings();
