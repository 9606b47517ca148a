import { isOurs } from "./attributes.ts";
import { each } from "./slices.ts";

const WATCHED: MutationObserverInit = {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ["href", "contenteditable", "hidden", "lang", "style"],
  attributeOldValue: true,
};
/** Past this many changed nodes, reading the whole page again is cheaper than keeping track. */
const MOST_CHANGES = 5000;
/** No selector picks shadow hosts or custom elements, but the commonest of those that hold no stories can be left out. */
const POSSIBLE_HOST = ":not(a, img, p, h2, h3, h4, li, ul, time, button, picture, source, svg, path, tr, td, b, i, br)";
const HIDING = /display:\s*none|visibility:\s*hidden/;
const MOST_UNDEFINED = 2000;
const UPGRADE_WAIT = { first: 250, longest: 4000 };

export interface Changes {
  /** Elements that are new, or whose attributes changed. */
  changed: Set<Element | Document>;
  /** Nodes whose text or children changed: they matter only within a story. */
  edited: Set<Node>;
  removed: boolean;
}

const none = (): Changes => ({ changed: new Set(), edited: new Set(), removed: false });

/** Collects what changes in a document and its open shadow roots. */
export class PageWatcher {
  private changes = none();
  private readonly observer = new MutationObserver((records) => this.note(records));
  /** Custom elements that may yet get a shadow root, which no observer reports. */
  private readonly undefinedElements = new Set<Element>();
  private timer?: number;
  private readonly onChange: () => void;

  constructor(onChange: () => void, signal: AbortSignal) {
    this.onChange = onChange;
    this.observer.observe(document, WATCHED);
    this.changes.changed.add(document);
    signal.addEventListener("abort", () => {
      this.observer.disconnect();
      clearTimeout(this.timer);
    });
  }

  /** The changes since the last call. The first call gives the whole document. */
  take(): Changes {
    const { changes } = this;
    this.changes = none();
    return changes;
  }

  /** The open shadow roots under `root`, however nested, which are watched from now on. */
  *shadowRoots(root: ParentNode): Generator<void, ShadowRoot[]> {
    const found: ShadowRoot[] = [];
    const waiting = [root];
    const enter = (host: Element) => {
      const { shadowRoot } = host;
      if (!shadowRoot || isOurs(host)) return;
      this.observer.observe(shadowRoot, WATCHED);
      found.push(shadowRoot);
      waiting.push(shadowRoot);
    };
    if (root instanceof Element) {
      enter(root);
      this.awaitUpgrade(root);
    }
    for (const tree of waiting) {
      const hosts = tree.querySelectorAll(POSSIBLE_HOST);
      for (let at = 0, count = hosts.length; at < count; at++) {
        enter(hosts[at]);
        if (at % 256 === 0) yield;
      }
      yield* each(tree.querySelectorAll(":not(:defined)"), (element) => this.awaitUpgrade(element));
    }
    return found;
  }

  private note(records: MutationRecord[]): void {
    const { changes } = this;
    for (const { type, target, attributeName, oldValue, addedNodes, removedNodes } of records) {
      if (changes.changed.size + changes.edited.size > MOST_CHANGES) {
        this.changes = { changed: new Set([document]), edited: new Set(), removed: true };
        break;
      }
      if (type === "attributes") {
        // Animations change styles all the time. Only an element that was hidden can bring new headlines.
        if (attributeName !== "style" || HIDING.test(oldValue ?? "")) changes.changed.add(target as Element);
        continue;
      }
      changes.edited.add(target);
      changes.removed ||= removedNodes.length > 0;
      for (let at = 0; at < addedNodes.length && changes.changed.size <= MOST_CHANGES; at++) {
        const node = addedNodes[at];
        if (node instanceof Element && !isOurs(node)) changes.changed.add(node);
      }
      if (changes.changed.size > MOST_CHANGES) changes.changed.add(document);
    }
    if (this.changes.changed.size + this.changes.edited.size > 0) this.onChange();
  }

  private awaitUpgrade(element: Element): void {
    if (this.undefinedElements.size >= MOST_UNDEFINED || element.matches(":defined")) return;
    this.undefinedElements.add(element);
    this.timer ??= window.setTimeout(() => this.checkUpgrades(UPGRADE_WAIT.first), UPGRADE_WAIT.first);
  }

  private checkUpgrades(waited: number): void {
    for (const element of this.undefinedElements) {
      if (element.isConnected && !element.matches(":defined")) continue;
      this.undefinedElements.delete(element);
      if (element.shadowRoot) this.changes.changed.add(element);
    }
    const wait = Math.min(2 * waited, UPGRADE_WAIT.longest);
    this.timer = this.undefinedElements.size > 0 ? window.setTimeout(() => this.checkUpgrades(wait), wait) : undefined;
    if (this.changes.changed.size > 0) this.onChange();
  }
}
