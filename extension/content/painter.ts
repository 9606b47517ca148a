import { points } from "../shared/element.ts";
import type { Mode } from "../shared/stored.ts";
import { Attributes, styleElement } from "./attributes.ts";
import { harmlessCard } from "./find-stories.ts";
import css from "./marks.css";
import type { Story } from "./story.ts";

/**
 * How a card is drawn. Folding moves whatever follows, so a card that the reader can see or has passed is only
 * `covered`, at its full size. It is `blank`, which has no label, until its place is known.
 */
type Look = "mark" | "dim" | "blank" | "covered" | "folded";

interface Painted {
  look: Look;
  card: Element;
  attributes: Attributes;
}

/** Each fold costs the browser some layout, and all of them in one frame would make a long task. */
const FOLDS_A_FRAME = 24;

const isHidden = (look?: Look) => look === "blank" || look === "covered" || look === "folded";

/** A tab that was opened in the background can change freely until the reader turns to it. */
let unseen = document.hidden;
addEventListener("visibilitychange", () => {
  unseen = false;
});

/** Draws bait by attributes alone: the page's own nodes are never moved, wrapped or replaced. */
export class Painter {
  private readonly painted = new Map<Story, Painted>();
  private readonly hidden = new WeakMap<EventTarget, Story>();
  private readonly waiting = new Set<Element>();
  private readonly styles = new Map<ShadowRoot, HTMLStyleElement>();
  /** Its root is the window with all that lies above and beside it, so what it stops seeing is below the reader. */
  private readonly places = new IntersectionObserver((entries) => this.place(entries), {
    rootMargin: "10000000px 10000000px 100px",
  });

  get count(): number {
    return this.painted.size;
  }

  has(story: Story): boolean {
    return this.painted.has(story);
  }

  /** The story that this element hides. */
  hiddenBy(target: EventTarget): Story | undefined {
    return this.hidden.get(target);
  }

  /** `atOnce` folds a card wherever it is, for a change that the reader asked for. */
  paint(story: Story, mode: Mode, atOnce: boolean): void {
    const now = this.painted.get(story);
    if (mode !== "hide") this.draw(story, mode);
    else if (story.opened) this.draw(story, "mark");
    else if (atOnce || unseen) this.draw(story, "folded");
    else this.draw(story, now && isHidden(now.look) ? now.look : "blank");
  }

  /** After a change to the page, which may have replaced a shadow root's content. */
  repair(): void {
    for (const [root, style] of this.styles) {
      if (!root.host.isConnected) {
        style.remove();
        this.styles.delete(root);
      } else if (!style.parentNode) root.append(style);
    }
  }

  clear(story: Story): void {
    const now = this.painted.get(story);
    if (!now) return;
    now.attributes.restore();
    if (this.hidden.delete(now.card)) this.places.unobserve(now.card);
    this.waiting.delete(now.card);
    this.painted.delete(story);
  }

  clearAll(): void {
    for (const story of this.painted.keys()) this.clear(story);
    for (const style of this.styles.values()) style.remove();
    this.styles.clear();
  }

  private draw(story: Story, look: Look): void {
    const card = look === "mark" ? story.card : harmlessCard(story);
    const now = this.painted.get(story);
    if (now?.look === look && now.card === card) return;
    this.clear(story);
    const attributes = new Attributes();
    this.painted.set(story, { look, card, attributes });
    attributes.set(story.title, "data-baitmeter", "");
    attributes.set(story.link, "aria-description", `Clickbait, scoring ${points(story.rating?.score ?? 0)} of 100`);
    if (look !== "mark") attributes.set(card, "data-baitmeter-card", look);
    if (isHidden(look)) {
      this.hidden.set(card, story);
      attributes.set(card, "tabindex", "0");
      if (!card.hasAttribute("role")) attributes.set(card, "role", "button");
      if (look !== "folded") this.places.observe(card);
    }
    // The manifest's style sheet does not reach into shadow roots.
    const root = story.title.getRootNode();
    if (root instanceof ShadowRoot && !this.styles.has(root)) {
      this.styles.set(root, root.appendChild(styleElement(css)));
    }
  }

  private place(entries: IntersectionObserverEntry[]): void {
    const looks = entries.map(({ target, isIntersecting, boundingClientRect: box }): [Story | undefined, Look?] => {
      const story = this.hidden.get(target);
      if (!isIntersecting && (box.top >= innerHeight || box.height === 0)) return [story, "folded"];
      // The label is a ::before, and taking the place of the card's own could change its size.
      const free = getComputedStyle(target, "::before").content === "none";
      return [story, free ? "covered" : undefined];
    });
    let folds = 0;
    for (const [story, look] of looks) {
      const now = story && this.painted.get(story);
      if (!story || !look || !now || now.look === "folded") continue;
      if (look !== "folded" || ++folds <= FOLDS_A_FRAME) this.draw(story, look);
      else {
        this.places.unobserve(now.card);
        this.waiting.add(now.card);
      }
    }
    // Observing a card again reports where it is in the next frame, by when the reader may have scrolled.
    for (const card of [...this.waiting].slice(0, FOLDS_A_FRAME)) {
      this.waiting.delete(card);
      this.places.observe(card);
    }
  }
}
