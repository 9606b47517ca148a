import { escapeUTF8 } from "entities/escape";

/** HTML that is safe to put in a page as it is. Only `html` makes it. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type Content = string | number | Markup | undefined | false | readonly Content[];

function render(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (typeof content === "object") return content.map(render).join("");
  return content === undefined || content === false ? "" : escapeUTF8(String(content));
}

/** A template in which every value is escaped, unless it is itself markup. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.map((part, at) => part + render(values[at])).join(""));
}
