import { messageOf } from "../../src/error.ts";
import { levelOf } from "../../src/judge/level.ts";
import { element, points } from "../shared/element.ts";
import { background } from "../shared/messages.ts";
import { own, styleElement } from "./attributes.ts";
import type { Story } from "./story.ts";
import css from "./tooltip.css";

const MARGIN = 8;

/** The one panel that explains a mark. It is in the page only while it shows, and above everything in it. */
export class Tooltip {
  readonly host = own(document.createElement("baitmeter-tip"));
  private readonly panel = element("div", { popover: "manual", role: "status", lang: "en" });
  private shown?: Story;

  constructor() {
    this.host.style.cssText = "all: initial !important; display: contents !important";
    this.host.attachShadow({ mode: "open" }).append(styleElement(css), this.panel);
  }

  get story(): Story | undefined {
    return this.shown;
  }

  async show(story: Story, near: Element): Promise<void> {
    const { rating, text } = story;
    if (!rating || story === this.shown) return;
    this.shown = story;
    const causes = await background.causes(text).catch(() => []);
    if (this.shown !== story) return;
    const verdict = rating.corrected ? "You called this bait" : `${levelOf(rating.score)} clickbaiting`;
    const score = element("b", { className: "score" }, `${points(rating.score)}`, element("small", {}, "/100"));
    const words = causes.flatMap((word) => [" ", element("mark", {}, word)]);
    const choice = (label: string, clickbait: boolean | null) =>
      element("button", { onclick: (event) => event.isTrusted && this.correct(story, clickbait, near) }, label);
    this.open(near, [
      element("header", {}, score, element("span", { className: "verdict" }, verdict)),
      element("p", {}, ...(words.length > 0 ? ["Because of", ...words] : ["No one word causes it."])),
      element(
        "footer",
        {},
        choice("This is fine", false),
        rating.corrected ? choice("Undo", null) : choice("This is bait", true),
        element("span", {}, "Baitmeter"),
      ),
    ]);
  }

  /** Saves the reader's verdict, or says why it could not be saved. */
  async correct(story: Story, clickbait: boolean | null, near: Element): Promise<void> {
    this.hide();
    await background.correct(story.text, clickbait).catch((error) => this.say(messageOf(error), near));
  }

  say(sentence: string, near: Element): void {
    this.shown = undefined;
    this.open(near, [element("p", {}, sentence)]);
  }

  hide(): void {
    this.shown = undefined;
    this.host.remove();
  }

  private open(near: Element, content: Node[]): void {
    const { panel } = this;
    panel.replaceChildren(...content);
    document.documentElement.append(this.host);
    panel.showPopover();
    const box = textBox(near);
    const { width, height } = panel.getBoundingClientRect();
    const room = { left: innerWidth - width - 3 * MARGIN, top: innerHeight - height - MARGIN };
    // Beside the headline it does not cover the next one, which the pointer may be on its way to.
    const beside = box.right + MARGIN <= room.left;
    const underOrOver = box.bottom + 4 <= room.top ? box.bottom + 4 : box.top - height - 4;
    panel.style.top = `${Math.max(MARGIN, beside ? Math.min(box.top - MARGIN, room.top) : underOrOver)}px`;
    panel.style.left = `${Math.max(MARGIN, Math.min(box.right + MARGIN, room.left))}px`;
  }
}

/** Where an element's content is, which in a block is less than the element. */
function textBox(element: Element): DOMRect {
  const range = document.createRange();
  range.selectNodeContents(element);
  const box = range.getBoundingClientRect();
  return box.width > 0 ? box : element.getBoundingClientRect();
}
