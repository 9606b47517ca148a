import { causesOf } from "../../src/judge/causes.ts";
import { answer, type Background, tab } from "../shared/messages.ts";
import { update } from "../shared/stored.ts";
import { correct, correctionFinder, forgetCorrections } from "./corrections.ts";
import { currentModel, useBundledModel, useOfferedModel } from "./current-model.ts";

const MENU = { bait: "This is bait", fine: "This is fine" };

answer<Background>("background", (sender) => ({
  async rate(texts) {
    const [{ model, english }, correctionOf] = await Promise.all([currentModel(), correctionFinder()]);
    const verdicts = await model.scoreAll(texts);
    return { english, ratings: verdicts.map(({ score }, at) => ({ score, corrected: correctionOf(texts[at]) })) };
  },
  async causes(text) {
    const { words } = await (await currentModel()).model.explain(text);
    return causesOf({ words, clickbait: true }).map((word) => word.text);
  },
  correct,
  forgetCorrections,
  set: (change) => update("settings", (old) => ({ ...old, ...change })),
  exempt: (site, exempt) =>
    update("settings", (old) => {
      const others = old.exempt.filter((one) => one !== site);
      return { ...old, exempt: exempt ? [...others, site].sort() : others };
    }),
  count: (found) => chrome.action.setBadgeText({ tabId: sender.tab?.id, text: found > 0 ? String(found) : "" }),
  model: async () => (await currentModel()).state,
  useOfferedModel,
  useBundledModel,
}));

chrome.action.setBadgeBackgroundColor({ color: "#44403c" });

chrome.runtime.onInstalled.addListener(async () => {
  await chrome.contextMenus.removeAll();
  const documentUrlPatterns = chrome.runtime.getManifest().content_scripts?.[0].matches;
  for (const [id, title] of Object.entries(MENU)) {
    chrome.contextMenus.create({ id, title, contexts: ["link", "selection"], documentUrlPatterns });
  }
});

chrome.contextMenus.onClicked.addListener(({ menuItemId, frameId }, where) => {
  if (where?.id === undefined || frameId) return;
  // A tab that was open before the extension was installed has nothing to answer with.
  tab(where.id)
    .correctChosen(menuItemId === "bait")
    .catch(() => {});
});
