export type Child = Node | string | false | undefined;

type Attributes = Record<string, string | number | boolean | undefined | (() => unknown)>;

const present = (children: readonly Child[]) => children.filter((child) => child !== false && child !== undefined);

/**
 * An element. Strings among its children are text, never markup. A function listens for the event that it is named
 * after, and a name that starts with `--` is a style variable.
 */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    if (typeof value === "function") element.addEventListener(name, value);
    else if (name.startsWith("--")) element.style.setProperty(name, `${value}`);
    else element.setAttribute(name, value === true ? "" : `${value}`);
  }
  element.append(...present(children));
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...present(children));
}

export const byId = <Kind extends HTMLElement = HTMLElement>(id: string) => document.getElementById(id) as Kind;

export const button = (attributes: Attributes, ...children: Child[]) =>
  h("button", { type: "button", ...attributes }, ...children);

/** A headline, as a link if it has a web address. Any other scheme, such as `javascript:`, is not followed. */
export function linked(headline: string, url: string | undefined): HTMLElement {
  if (!url || !headline || !/^https?:\/\//i.test(url)) return h("span", { dir: "auto" }, headline);
  return h("a", { href: url, target: "_blank", rel: "noreferrer", dir: "auto" }, headline);
}
