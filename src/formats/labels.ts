import { BaitmeterError } from "../error.ts";
import type { Label } from "../post.ts";
import { keyOf, listNames } from "./columns.ts";
import { placeOf, type Row, textOf, valueFor } from "./row.ts";

const YES = new Set(["true", "yes", "y", "t", "clickbait", "bait", "wahr", "vrai", "verdadero"]);
const NO = new Set("false no n f noclickbait notclickbait nonclickbait nobait notbait falsch faux falso".split(" "));
/** How spreadsheets and data frames write "no value". */
const MISSING = /^(?:|n\/a|na|nan|null|none|[-?]|#[a-z/\d]+[!?]?)$/i;

/** A number as people type it: 0.5, 0,5, 5e-1 or 50%. NaN for anything else. */
export function numberOf(value: unknown): number {
  if (typeof value === "number") return value;
  const match = /^([-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?) ?(%?)$/i.exec(plain(value).slice(0, 100));
  return match ? Number(match[1].replace(",", ".")) / (match[2] ? 100 : 1) : Number.NaN;
}

function plain(value: unknown): string {
  return (textOf(value) ?? JSON.stringify(value)).normalize("NFKC").trim();
}

function sameClass(value: unknown, name: string): boolean {
  const number = numberOf(name);
  return Number.isNaN(number)
    ? (keyOf(plain(value)) || plain(value)) === (keyOf(name) || name)
    : numberOf(value) === number;
}

/** Reads the labels of one input, and finds fault with them as a whole. */
export class LabelReader {
  private readonly classes = new Set<string>();
  private stranger?: string;
  private positives = 0;
  private readonly name: string;
  private readonly positive: readonly string[];

  constructor(name: string, positive: readonly string[] = []) {
    this.name = name;
    this.positive = positive;
  }

  /** A row's label; undefined if it has none that can be used. */
  read(row: Row): Label | undefined {
    const mean = this.grade(valueFor(row, "label"), row);
    if (mean === undefined) return undefined;
    const label: Label = { mean, clickbait: (this.grade(valueFor(row, "truthClass"), row) ?? mean) >= 0.5 };
    const judgements = valueFor(row, "judgements");
    const list = typeof judgements === "string" ? (judgements.match(/[\d.]+/g) ?? []) : judgements;
    const numbers = Array.isArray(list) ? list.map(numberOf) : [];
    if (numbers.length > 0 && numbers.every((number) => number >= 0 && number <= 1)) label.judgements = numbers;
    return label;
  }

  private grade(value: unknown, row: Row): number | undefined {
    const text = typeof value === "number" ? String(value) : plain(value);
    // With --positive the classes are the user's own, and "none" may be one of them.
    if (MISSING.test(text) && !(this.positive.length > 0 && /^none$/i.test(text))) return undefined;
    if (this.classes.size < 100) this.classes.add(text);
    if (this.positive.length > 0) {
      const positive = Number(this.positive.some((name) => sameClass(value, name)));
      this.positives += positive;
      return positive;
    }
    const number = numberOf(value);
    if (number >= 0 && number <= 1) return number;
    if (Number.isNaN(number) && (YES.has(keyOf(text)) || NO.has(keyOf(text)))) return Number(YES.has(keyOf(text)));
    this.stranger ??= `${listNames([text])} on ${placeOf(row)}`;
    return undefined;
  }

  /** Throws if the rows so far had labels whose meaning would be a guess. */
  check(): void {
    const classes = listNames([...this.classes]);
    if (this.stranger) {
      throw new BaitmeterError(
        `${this.name} has the label ${this.stranger}, which is not 0/1, true/false, yes/no, clickbait/no-clickbait or a ` +
          `score from 0 to 1: correct it, or say which of ${classes} means clickbait with --positive NAME.`,
      );
    }
    if (this.positive.length > 0 && this.positives === 0 && this.classes.size > 1) {
      throw new BaitmeterError(
        `${this.name} has no label ${listNames(this.positive)}: give --positive one of ${classes}.`,
      );
    }
  }
}
