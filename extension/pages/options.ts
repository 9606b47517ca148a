import { BaitmeterError } from "../../src/error.ts";
import { element } from "../shared/element.ts";
import { background } from "../shared/messages.ts";
import { modelStore } from "../shared/model-store.ts";
import { type Correction, read } from "../shared/stored.ts";
import { attempt, button, byId, counted, settingControls } from "./controls.ts";

const LARGEST_MODEL = 32e6;
/** Corrections listed at a time, newest first. Searching finds the rest. */
const LISTED = 100;

const showSettings = settingControls();
const search = byId<HTMLInputElement>("search");
const chooser = byId<HTMLInputElement>("model-file");

const siteRow = (site: string) =>
  element(
    "li",
    {},
    element("span", { className: "text" }, site),
    button("Remove", () => background.exempt(site, false), `Remove ${site}`),
  );

const correctionRow = ({ text, clickbait }: Correction) =>
  element(
    "li",
    {},
    element("b", { className: clickbait ? "score bait" : "score" }, clickbait ? "bait" : "fine"),
    element("span", { className: "text" }, text),
    button("Forget", () => background.correct(text, null), `Forget ${text}`),
  );

async function showLists(): Promise<void> {
  const [settings, corrections] = await Promise.all([read("settings"), read("corrections")]);
  showSettings(settings);
  byId("sites").replaceChildren(...settings.exempt.map(siteRow));
  byId("no-sites").hidden = settings.exempt.length > 0;
  const sought = search.value.trim().toLowerCase();
  const matching = corrections.filter(({ text }) => text.toLowerCase().includes(sought));
  const listed = matching.slice(-LISTED).reverse();
  byId("corrections").replaceChildren(...listed.map(correctionRow));
  const part = listed.length < corrections.length ? `${listed.length} of ` : "";
  byId("correction-count").textContent = `${part}${counted(corrections.length, "correction")}`;
  byId("some-corrections").hidden = corrections.length === 0;
}

async function showModel(): Promise<void> {
  const { id, own, fault } = await background.model();
  byId("model").textContent = id;
  byId("model-origin").textContent = own ? "your own" : "built in";
  byId("bundled").hidden = !own && !fault;
  if (fault) byId("model-fault").textContent = fault;
}

/** JSON Lines, unlike CSV, keeps each headline exactly and gives a spreadsheet no formula to run. */
async function exportCorrections(): Promise<void> {
  const lines = (await read("corrections")).map(({ text, clickbait }) => `${JSON.stringify({ text, clickbait })}\n`);
  const href = URL.createObjectURL(new Blob(lines, { type: "application/jsonl" }));
  element("a", { href, download: "corrections.jsonl" }).click();
}

async function loadChosenModel(): Promise<void> {
  const [file] = chooser.files ?? [];
  // Without this, choosing the same file after training again would do nothing.
  chooser.value = "";
  if (!file) return;
  if (file.size > LARGEST_MODEL) {
    throw new BaitmeterError(
      `${file.name} is over ${LARGEST_MODEL / 1e6} MB: choose a file that \`train fast\` wrote.`,
    );
  }
  await modelStore.put("offered", await file.arrayBuffer());
  await background.useOfferedModel(file.name);
}

const changeModel = (change: () => Promise<void>) => attempt(() => change().then(showModel), byId("model-fault"));

byId("export").onclick = () => attempt(exportCorrections);
byId("forget").onclick = () =>
  confirm("Forget every correction? This cannot be undone.") && attempt(() => background.forgetCorrections());
byId("choose").onclick = () => chooser.click();
byId("bundled").onclick = () => changeModel(() => background.useBundledModel());
chooser.onchange = () => changeModel(loadChosenModel);
search.oninput = showLists;
chrome.storage.onChanged.addListener(showLists);
showLists();
attempt(showModel);
