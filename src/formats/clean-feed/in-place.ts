import { BaitmeterError } from "../../error.ts";
import type { TextDocument } from "../document.ts";
import type { XmlElement } from "../feeds/xml.ts";
import type { Edit, Unit } from "./plan.ts";

/** Finds places in the bytes of an XML document, so that editing it never decodes and encodes the rest again. */
export interface Places {
  unit: Unit;
  /** An edit between two offsets in the text, each of which has only ASCII between it and the markup before it. */
  edit(start: number, end: number, text: string): Edit;
  /** Removes an element, and the white space after it. */
  remove(element: XmlElement): Edit;
  /** Replaces the value of an attribute, whatever the case and prefix of its name. */
  attribute(element: XmlElement, local: string, value: string): Edit | undefined;
}

const ATTRIBUTE = /(\s(?:[^\s=:"']+:)?([^\s=:"']+)\s*=\s*)("[^"]*"|'[^']*'|[^\s>]+)/g;

/** `<`, `>` and the quotes. Of the encodings that feeds use, none has their bytes inside another character. */
const isMarkup = (code: number) => code === 0x3c || code === 0x3e || code === 0x22 || code === 0x27;

function markupIn(length: number, codeAt: (at: number) => number): number[] {
  const found: number[] = [];
  for (let at = 0; at < length; at++) if (isMarkup(codeAt(at))) found.push(at);
  return found;
}

function unitOf(bytes: Uint8Array, encoding: string): Unit {
  if (!/^utf-?16/i.test(encoding)) return "byte";
  return bytes[0] === 0xfe || bytes[0] === 0 ? "be" : "le";
}

/** The nth markup character of the text is the nth of the bytes, which ties offsets in one to the other. */
export function placesIn(name: string, bytes: Uint8Array, { text, encoding }: TextDocument): Places {
  const unit = unitOf(bytes, encoding);
  const width = unit === "byte" ? 1 : 2;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const unitAt = (at: number) => (width === 1 ? bytes[at] : view.getUint16(2 * at, unit === "le"));
  const inText = markupIn(text.length, (at) => text.charCodeAt(at));
  const inBytes = markupIn(Math.floor(bytes.length / width), unitAt);
  if (inText.length !== inBytes.length) {
    throw new BaitmeterError(`${name} is in ${encoding}, which cannot be edited in place: convert it to UTF-8.`);
  }

  function byteOffset(offset: number): number {
    let [low, high] = [0, inText.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (inText[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    return width * (inBytes[low] + offset - inText[low]);
  }

  const edit = (start: number, end: number, added: string): Edit => [byteOffset(start), byteOffset(end), added];
  return {
    unit,
    edit,
    remove({ start, end }) {
      let after = end;
      while (/[ \t\r\n]/.test(text.charAt(after))) after++;
      return edit(start, after, "");
    },
    attribute({ start, innerStart }, local, value) {
      for (const { index, 1: lead, 2: key, 3: quoted } of text.slice(start, innerStart).matchAll(ATTRIBUTE)) {
        if (key.toLowerCase() !== local) continue;
        const from = start + index + lead.length;
        const quote = Number(/^["']/.test(quoted));
        return edit(from + quote, from + quoted.length - quote, value);
      }
      return undefined;
    },
  };
}

/** The bytes with the edits made. An edit inside a stretch that another removes is left out. */
export function applyEdits(bytes: Uint8Array, unit: Unit, edits: readonly Edit[]): Uint8Array {
  const edited = Buffer.allocUnsafe(edits.reduce((size, [, , text]) => size + 2 * text.length, bytes.length));
  let [read, written] = [0, 0];
  const copyUpTo = (end: number) => {
    edited.set(bytes.subarray(read, end), written);
    written += end - read;
  };
  for (const [start, end, text] of edits.toSorted((a, b) => a[0] - b[0] || a[1] - b[1])) {
    if (start < read) continue;
    copyUpTo(start);
    const size = edited.write(text, written, unit === "byte" ? "latin1" : "utf16le");
    if (unit === "be") edited.subarray(written, written + size).swap16();
    written += size;
    read = end;
  }
  copyUpTo(bytes.length);
  return edited.subarray(0, written);
}
