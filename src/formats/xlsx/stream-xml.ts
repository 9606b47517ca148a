import { Parser } from "htmlparser2";
import { BaitmeterError } from "../../error.ts";
import { LIMITS, TOO_LONG } from "../limits.ts";
import { elementCounter, localName } from "../markup.ts";
import type { Source } from "../source.ts";

/** Told of each element, by its name without a prefix, and of the text between them. */
export interface XmlListener {
  open(name: string, attributes: Record<string, string>): void;
  close?(name: string): void;
  text?(text: string): void;
}

/** Parses a workbook's part without holding it, and pauses after each block so that the caller can take what it has. */
export async function* streamXml({ name, blocks }: Source, listener: XmlListener): AsyncGenerator<void> {
  const counter = elementCounter(name, Number.POSITIVE_INFINITY);
  let sinceTag = 0;
  const parser = new Parser(
    {
      onopentag(tag, attributes) {
        counter.open();
        sinceTag = 0;
        listener.open(localName(tag), attributes);
      },
      onclosetag(tag) {
        counter.close();
        listener.close?.(localName(tag));
      },
      ontext: (text) => listener.text?.(text),
    },
    { xmlMode: true },
  );
  const decoder = new TextDecoder();
  for await (const block of blocks) {
    sinceTag += block.length;
    if (sinceTag > LIMITS.recordBytes) throw new BaitmeterError(`Cannot read ${name}: ${TOO_LONG}.`);
    parser.write(decoder.decode(block, { stream: true }));
    yield;
  }
}

/** Parses a whole part, if the workbook has it. */
export async function readXml(part: Source | undefined, listener: XmlListener): Promise<void> {
  if (part) for await (const _ of streamXml(part, listener));
}
