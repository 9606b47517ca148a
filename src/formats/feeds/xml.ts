import { decodeHTMLStrict } from "entities/decode";
import { Parser } from "htmlparser2";
import { elementCounter, localName } from "../markup.ts";

/** An element and where it is: `text.slice(start, end)` is all of it, and `innerStart` to `innerEnd` its content. */
export interface XmlElement {
  /** As written, with any prefix. */
  name: string;
  /** Without the prefix, in lower case. */
  local: string;
  attributes: Record<string, string>;
  /** Text has its entities decoded and its CDATA unwrapped. */
  children: (XmlElement | string)[];
  start: number;
  innerStart: number;
  innerEnd: number;
  end: number;
  /** False if the text ended, or its parent did, before its end tag. */
  closed: boolean;
}

/** A "<" that starts no tag, as in "I <3 this". It is hidden behind a character that XML forbids, of the same length. */
const STRAY = /<(?![\p{L}_:/!?])/gu;
const HIDDEN = "\uffff";

/**
 * The root of an XML text. It reads what feeds really hold (HTML's entities, bare ampersands, unclosed elements), and
 * never expands an entity that the text itself defines.
 */
export function parseXml(name: string, text: string): XmlElement | undefined {
  const counter = elementCounter(name);
  const open: XmlElement[] = [];
  let root: XmlElement | undefined;
  let cdata = false;
  const plain = (raw: string) => (cdata ? raw : decodeHTMLStrict(raw)).replaceAll(HIDDEN, "<");
  const parser: Parser = new Parser(
    {
      onopentag(tag, attributes) {
        counter.open();
        for (const key of Object.keys(attributes)) attributes[key] = plain(attributes[key]);
        const [start, end] = [parser.startIndex, parser.endIndex + 1];
        const local = localName(tag).toLowerCase();
        const element: XmlElement = {
          name: tag,
          local,
          attributes,
          children: [],
          start,
          innerStart: end,
          innerEnd: end,
          end,
          closed: false,
        };
        // htmlparser2 counts a tag that follows a declaration from the declaration's last character.
        element.start = text.indexOf("<", start);
        open.at(-1)?.children.push(element);
        open.push(element);
        root ??= element;
      },
      onclosetag(_, implied) {
        counter.close();
        const element = open.pop();
        if (!element) return;
        const empty = implied && parser.endIndex + 1 === element.innerStart && text[parser.endIndex - 1] === "/";
        element.closed = !implied || empty;
        if (empty) return;
        const endTag = implied ? parser.startIndex : text.lastIndexOf("</", parser.endIndex);
        element.innerEnd = Math.min(text.length, Math.max(element.innerStart, endTag));
        element.end = implied ? element.innerEnd : text.indexOf(">", parser.endIndex) + 1 || text.length;
      },
      ontext: (raw) => open.at(-1)?.children.push(plain(raw)),
      oncdatastart() {
        cdata = true;
      },
      oncdataend() {
        cdata = false;
      },
    },
    { xmlMode: true, decodeEntities: false },
  );
  parser.end(text.replace(STRAY, HIDDEN));
  return root;
}

export function childElements({ children }: XmlElement): XmlElement[] {
  return children.filter((child) => typeof child !== "string");
}

/** An attribute's value, whatever the case and prefix of its name. */
export function attributeOf({ attributes }: XmlElement, local: string): string | undefined {
  const key = Object.keys(attributes).find((name) => localName(name).toLowerCase() === local);
  return key && attributes[key];
}

/** All the text in an element. Elements that start a new line in XHTML leave a space. */
export function textIn(element: XmlElement | undefined): string {
  const text = element?.children.map((child) => (typeof child === "string" ? child : textIn(child))).join("") ?? "";
  return /^(?:br|p|div|li|h\d)$/.test(element?.local ?? "") ? ` ${text} ` : text;
}
