/** Makes an element. Strings become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A score as readers see it, from 0 to 100. Rounding down keeps it on its own side of any threshold. */
export const points = (score: number): number => Math.floor(Math.round(score * 1e4) / 100);
