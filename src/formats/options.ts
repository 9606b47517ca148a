export const INPUT_FORMATS = [
  "text",
  "csv",
  "tsv",
  "jsonl",
  "json",
  "xlsx",
  "parquet",
  "page",
  "feed",
  "opml",
] as const;

export type InputFormat = (typeof INPUT_FORMATS)[number];

/** Columns that the user names, where the usual names do not find them. Each may be a dotted path into a record. */
export interface ColumnOptions {
  column?: string;
  idColumn?: string;
  labelColumn?: string;
  scoreColumn?: string;
}

/** How to read an input. Whatever is left out is found from the input itself. */
export interface InputOptions extends ColumnOptions {
  inputFormat?: InputFormat;
  encoding?: string;
  sheet?: string;
  /** Read a page as its list of headlines, not as one article. */
  links?: boolean;
  /** The classes that mean clickbait, in labelled data. */
  positive?: readonly string[];
  /** Told of each record that labelled data must do without. If there is nobody to tell, such a record is an error. */
  onSkipped?: (problem: string) => void;
  /** Told of choices that the user may not expect, such as which of two columns is scored. */
  onNote?: (note: string) => void;
}

/** Input options, with what the caller means to do with the rows. */
export interface ReadOptions extends InputOptions {
  /** The column that must be there: the headline, unless this says otherwise. */
  needs?: "text" | "label" | "score";
  /** Whether columns that have no role are wanted too. Parquet leaves them unread if not. */
  allColumns?: boolean;
  /** With `false`, a page's paragraphs are not extracted, which is most of the work of reading it. */
  articles?: boolean;
}
