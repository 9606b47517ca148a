import { messageOf } from "../src/error.ts";
import { feedAddress } from "../src/formats/clean-feed/feed-address.ts";
import type { FeedMode } from "../src/formats/clean-feed/plan.ts";
import type { Verdict } from "../src/verdict.ts";
import { button, byId, fill, h, linked } from "./dom.ts";
import { ask, SERVICE, SERVICE_URL } from "./service.ts";
import { badge, counted } from "./wording.ts";

interface Preview {
  title: string;
  items: (Verdict & { headline: string; url?: string })[];
}

const STRICTNESS = [
  ["Lenient", 0.7],
  ["Balanced", 0.5],
  ["Strict", 0.35],
] as const;
const MODES = [
  ["Label it", "label", "Marks its title"],
  ["Hide it", "hide", "Leaves it out"],
] as const;
const MOST_SHOWN = 300;

function option(group: string, title: string, about: string, checked: boolean, change: () => void): HTMLElement {
  const input = h("input", { type: "radio", name: group, checked, change });
  return h("label", { class: "option" }, input, h("b", {}, title), " ", h("span", { class: "soft" }, about));
}

function previewOf(url: string, { title, items }: Preview): HTMLElement[] {
  const settings = { mode: "label" as FeedMode, threshold: 0.5 };
  const address: HTMLInputElement = h("input", { id: "clean-url", readonly: true, focus: () => address.select() });
  const copied = h("p", { class: "soft", role: "status" });
  const list = h("ol", { class: "items" });
  const caught = ({ score }: Verdict, threshold: number) => score !== null && score >= threshold;
  const ranked = items.toSorted((a, b) => (b.score ?? -1) - (a.score ?? -1)).slice(0, MOST_SHOWN);

  function show(change: Partial<typeof settings> = {}): void {
    const { mode, threshold } = Object.assign(settings, change);
    address.value = feedAddress(SERVICE_URL, url, settings);
    fill(copied);
    const lines = ranked.map((item) => {
      const fate = caught(item, threshold) ? mode : "keep";
      const tag = { hide: "Hidden", label: "Labelled", keep: "Kept" }[fate];
      const headline = h("span", { class: "headline" }, linked(item.headline.slice(0, 400), item.url));
      return h("li", { "data-fate": fate }, h("span", { class: "tag" }, tag), headline, badge(item));
    });
    fill(list, ...lines);
  }

  async function copy(): Promise<void> {
    address.select();
    try {
      await navigator.clipboard.writeText(address.value);
      fill(copied, "Copied. Paste it into your feed reader.");
    } catch {
      // Only secure pages have the clipboard.
      fill(copied, "The address is selected: copy it with your keyboard or menu.");
    }
  }

  const strictness = STRICTNESS.map(([name, threshold]) => {
    const about = `Catches ${items.filter((item) => caught(item, threshold)).length} of ${items.length}`;
    return option("strictness", name, about, threshold === settings.threshold, () => show({ threshold }));
  });
  const modes = MODES.map(([name, mode, about]) => option("mode", name, about, mode === "label", () => show({ mode })));
  const group = (name: string, options: HTMLElement[]) =>
    h("fieldset", { "--span": options.length }, h("legend", {}, name), h("div", { class: "options" }, ...options));
  const controls = h(
    "section",
    { class: "card", "aria-label": "Subscribe" },
    h("h2", { dir: "auto" }, title || url),
    h("div", { class: "settings" }, group("Strictness", strictness), group("What to do with bait", modes)),
    h(
      "div",
      { class: "address" },
      h("label", { for: address.id }, "The address to subscribe to"),
      address,
      button({ class: "primary", click: copy }, "Copy"),
    ),
    SERVICE === "token" && h("p", { class: "soft" }, "Give your reader this server's token as the feed's password."),
    copied,
  );
  const heading =
    ranked.length < items.length ? `The ${ranked.length} most baiting items` : "Items, most baiting first";
  show();
  return [controls, h("section", { class: "card", "aria-label": "Items" }, h("h2", {}, heading), list)];
}

export function startFeed(): void {
  const [status, problem, result] = ["status", "problem", "result"].map((id) => byId(`feed-${id}`));
  let asking: AbortController | undefined;
  byId("feed-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    asking?.abort();
    asking = new AbortController();
    const { signal } = asking;
    const typed = byId<HTMLInputElement>("feed-url")
      .value.trim()
      .replace(/^feed:(?:\/\/)?/i, "");
    const url = /^\w+:\/\//.test(typed) ? typed : `https://${typed}`;
    fill(problem);
    fill(result);
    fill(status, "Fetching the feed…");
    try {
      const preview = await ask<Preview>(`v1/feed/items?${new URLSearchParams({ url })}`, { signal });
      fill(status, `Found ${counted(preview.items.length, "item")}.`);
      fill(result, ...previewOf(url, preview));
    } catch (error) {
      if (signal.aborted) return;
      fill(status);
      fill(problem, messageOf(error));
    }
  });
}
