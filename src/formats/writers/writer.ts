import { judgedText } from "../../models/clean-post.ts";
import type { Verdict, Word } from "../../verdict.ts";
import type { Row } from "../row.ts";

export const OUTPUT_FORMATS = ["jsonl", "csv", "tsv", "json", "table"] as const;

export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

/** What a run's output looks like. It is plain data, settled before the first row, so that any thread can write rows. */
export interface Output {
  format: OutputFormat | "tira";
  explain: boolean;
  /** Whether rows say which input they are from. */
  sources: boolean;
  /** For CSV: the inputs' own columns, and which of `id`, `headline` and `url` some input needs added. */
  columns: readonly string[];
  added: readonly ("id" | "headline" | "url")[];
  /** For a table: the room for ids. */
  idWidth: number;
}

/** A verdict, with its words if they were asked for. */
export type Result = Verdict & { words?: Word[] };

export interface Writer {
  /** What stands before the first row and after the last. */
  head: string;
  tail: string;
  /** Bytes at the start of each row that the output's first row does without. */
  joiner: number;
  /** The rows as UTF-8. */
  rows(rows: readonly Row[], results: readonly Result[], source: string): Uint8Array<ArrayBuffer>;
}

/** The text that a row's verdict is about. */
export function headlineOf({ headline, post }: Pick<Row, "headline" | "post">): string {
  return headline ?? (typeof post === "string" ? post : judgedText(post));
}

/** Words and their effects on one line, such as `believe +0.21, You +0.08`. */
export function wordsText(words: readonly Word[]): string {
  return words.map(({ text, effect }) => `${text} ${effect > 0 ? "+" : ""}${effect.toFixed(2)}`).join(", ");
}
