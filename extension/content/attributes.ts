const ours = new WeakSet<Node>();

/** Notes that a node is the extension's own, so that adding it to the page is not taken for news. */
export function own<Made extends Node>(node: Made): Made {
  ours.add(node);
  return node;
}

export const isOurs = (node: Node): boolean => ours.has(node);

/** Firefox exempts a style from the page's security policy only if it is set through `textContent`. */
export const styleElement = (css: string): HTMLStyleElement =>
  own(Object.assign(document.createElement("style"), { textContent: css }));

/** Absent until something is drawn, before which there is nothing to clone. */
let drawn: WeakSet<Element> | undefined;

/** Carousels and history caches clone elements, marks and all. A clone is tied to no story, so it loses them. */
export function removeCopiedMarks(root: ParentNode): void {
  if (!drawn) return;
  const marks = "[data-baitmeter], [data-baitmeter-card], [aria-description^='Clickbait, scoring']";
  const marked = [...root.querySelectorAll<HTMLElement>(marks)];
  if (root instanceof HTMLElement && root.matches(marks)) marked.push(root);
  for (const copy of marked) {
    if (drawn.has(copy) || copy.isContentEditable) continue;
    const hidden = (copy.getAttribute("data-baitmeter-card") ?? "dim") !== "dim";
    if (hidden && copy.getAttribute("tabindex") === "0") copy.removeAttribute("tabindex");
    if (hidden && copy.getAttribute("role") === "button") copy.removeAttribute("role");
    if (copy.getAttribute("aria-description")?.startsWith("Clickbait")) copy.removeAttribute("aria-description");
    copy.removeAttribute("data-baitmeter");
    copy.removeAttribute("data-baitmeter-card");
  }
}

/** Attributes set on the page's elements, which can all be taken back. */
export class Attributes {
  private readonly changes: [element: Element, name: string, before: string | null, value: string][] = [];

  set(element: Element, name: string, value: string): void {
    this.changes.push([element, name, element.getAttribute(name), value]);
    element.setAttribute(name, value);
    drawn ??= new WeakSet();
    drawn.add(element);
  }

  /** Puts back what was there, unless the page has set its own value since. */
  restore(): void {
    for (const [element, name, before, value] of this.changes.splice(0).reverse()) {
      if (element.getAttribute(name) !== value) continue;
      if (before === null) element.removeAttribute(name);
      else element.setAttribute(name, before);
    }
  }
}
