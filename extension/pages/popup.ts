import { element, points } from "../shared/element.ts";
import { background, type Listed, tab } from "../shared/messages.ts";
import { read } from "../shared/stored.ts";
import { attempt, button, byId, counted, settingControls } from "./controls.ts";

/** Milliseconds between looks at the page, which may still be loading. */
const REFRESH = 400;

const showSettings = settingControls();
const exempt = byId<HTMLButtonElement>("exempt");
const activeTab = chrome.tabs.query({ active: true, currentWindow: true });
let shown = "";

function row({ text, score, bait, corrected }: Listed): HTMLElement {
  const verdict = corrected === undefined ? !bait : null;
  const label = verdict === null ? "Undo" : verdict ? "Bait" : "Fine";
  const action = verdict === null ? "Undo your correction" : `This is ${label.toLowerCase()}`;
  const choice = button(label, () => background.correct(text, verdict), `${action}: ${text}`);
  choice.title = action;
  return element(
    "li",
    {},
    element("b", { className: bait ? "score bait" : "score" }, `${points(score ?? 0)}`),
    element("span", { className: "text" }, text),
    choice,
  );
}

async function refresh(): Promise<void> {
  const [{ id = -1 }] = await activeTab;
  const asking = tab(id).report();
  const [settings, report] = await Promise.all([read("settings"), asking.catch(() => undefined)]);
  const state = JSON.stringify([settings, report]);
  if (state === shown) return;
  shown = state;
  showSettings(settings);
  const { site = "", judged = 0, found = 0, headlines = [] } = report ?? {};
  const exempted = settings.exempt.includes(site);
  const idle = [
    !settings.enabled && "Baitmeter is off.",
    !report && "Baitmeter cannot see this page. If it is a website, reload it.",
    exempted && "This site is exempt.",
    judged === 0 && "No headlines to judge on this page.",
  ].find(Boolean);
  byId("found").textContent = idle ? "" : found.toLocaleString("en");
  byId("summary").textContent = idle || `of ${counted(judged, "headline")} here ${found === 1 ? "is" : "are"} bait`;
  exempt.hidden = !report || !settings.enabled;
  exempt.textContent = exempted ? `Check ${site} again` : `Exempt ${site}`;
  exempt.onclick = () => attempt(() => background.exempt(site, !exempted));
  for (const [name, bait, count] of [
    ["bait", true, found],
    ["rest", false, judged - found],
  ] as const) {
    const rows = headlines.filter((one) => one.bait === bait).map(row);
    byId(name).hidden = Boolean(idle) || count === 0;
    byId(`${name}-count`).textContent = rows.length < count ? `top ${rows.length} of ${count}` : `${count}`;
    const list = byId(`${name}-list`);
    const focused = [...list.children].findIndex((one) => one.contains(document.activeElement));
    list.replaceChildren(...rows);
    if (focused >= 0) (rows[focused] ?? rows.at(-1))?.querySelector("button")?.focus({ preventScroll: true });
  }
}

byId("options").onclick = () => chrome.runtime.openOptionsPage();
chrome.storage.onChanged.addListener(refresh);
setInterval(refresh, REFRESH);
refresh();
