import { BaitmeterError } from "../error.ts";
import { LIMITS, TOO_DEEP } from "./limits.ts";

/** Counts elements as a parser opens and closes them, and throws past the limits. */
export function elementCounter(name: string, most: number = LIMITS.elements) {
  let depth = 0;
  let count = 0;
  return {
    open(): void {
      if (++depth > LIMITS.depth) throw new BaitmeterError(`${name} is ${TOO_DEEP}, which is the limit.`);
      if (++count > most) throw new BaitmeterError(`${name} has over ${most} elements, which is the limit.`);
    },
    close(): void {
      depth--;
    },
  };
}

/** A name without its namespace prefix. */
export function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

/** Text as a browser lays it out: on one line, with single spaces. */
export function oneLine(text: string | null | undefined): string {
  return text ? text.replace(/\s{2,}|[^\S ]/g, " ").trim() : "";
}

/** An address made absolute where that is possible, else as it is written. */
export function resolveAddress(address: string, base: string | undefined): string {
  return URL.canParse(address, base) ? new URL(address, base).href : address;
}
