import { messageOf } from "../../src/error.ts";
import { element, points } from "../shared/element.ts";
import { background } from "../shared/messages.ts";
import type { Mode, Settings } from "../shared/stored.ts";

/** The page's element with this id. */
export const byId = <Found extends HTMLElement = HTMLElement>(id: string): Found =>
  document.getElementById(id) as Found;

/** Does what the reader asked for, and shows why if it fails. */
export async function attempt(action: () => Promise<unknown>, where = byId("fault")): Promise<void> {
  where.textContent = "";
  try {
    await action();
  } catch (error) {
    where.textContent = messageOf(error);
  }
}

export const button = (label: string, action: () => Promise<unknown>, ariaLabel: string | null = null) =>
  element("button", { type: "button", ariaLabel, onclick: () => attempt(action) }, label);

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const MODES: Record<Mode, string> = { mark: "Mark", dim: "Dim", hide: "Hide" };

/** Fills `#controls` with the mode and the strictness, and wires them and `#enabled`. Returns what updates them. */
export function settingControls(): (settings: Settings) => void {
  const set = (change: Partial<Settings>) => attempt(() => background.set(change));
  const enabled = byId<HTMLInputElement>("enabled");
  enabled.onchange = () => set({ enabled: enabled.checked });
  const radios = (Object.keys(MODES) as Mode[]).map((mode) =>
    element("input", { type: "radio", name: "mode", value: mode, onchange: () => set({ mode }) }),
  );
  // Stricter is to the right, where the threshold is lower.
  const slider = element("input", { type: "range", id: "strictness", min: "15", max: "85", step: "5" });
  const meaning = element("span", { className: "faint" });
  const threshold = () => (100 - slider.valueAsNumber) / 100;
  const describe = () => {
    meaning.textContent = `bait scores ${points(threshold())} or more`;
    slider.ariaValueText = meaning.textContent;
  };
  slider.oninput = () => {
    describe();
    set({ threshold: threshold() });
  };
  byId("controls").append(
    element(
      "div",
      { className: "modes", role: "radiogroup", ariaLabel: "What to do with bait" },
      ...radios.map((radio) => element("label", {}, radio, MODES[radio.value as Mode])),
    ),
    element("div", { className: "row" }, element("label", { htmlFor: slider.id }, "Strictness"), meaning),
    slider,
  );
  return (settings) => {
    enabled.checked = settings.enabled;
    for (const radio of radios) radio.checked = radio.value === settings.mode;
    // While it is being dragged, what was stored is already behind.
    if (!slider.matches(":active")) slider.valueAsNumber = 100 - points(settings.threshold);
    describe();
  };
}
