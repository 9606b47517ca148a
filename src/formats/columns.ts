import { BaitmeterError } from "../error.ts";
import type { ColumnOptions } from "./options.ts";

/** The names that each column goes by, best first. Letter case, accents, spaces and punctuation do not count. */
const NAMES = {
  text:
    "text postText headline title post headlineText fullText tweet tweetText heading headlines titles targetTitle " +
    "titel titre titulo titolo titular tytul rubrik schlagzeile uberschrift baslik manset judul заголовок 标题 タイトル",
  title: "targetTitle articleTitle title",
  description: "targetDescription description summary excerpt",
  keywords: "targetKeywords keywords",
  paragraphs: "targetParagraphs paragraphs article articleText body",
  captions: "targetCaptions captions",
  pictures: "postMedia pictures",
  id: "idStr id postId tweetId articleId",
  url: "url link",
  label: "truthMean truthClass clickbait label isClickbait bait isBait labels class target",
  truthClass: "truthClass",
  judgements: "truthJudgments judgements judgments",
  score: "baitmeterScore clickbaitScore score prediction probability",
} as const;

export type Role = keyof typeof NAMES;

/** A column, and the path within it where its values are objects. */
export interface Place {
  column: number;
  path?: readonly string[];
}

/** What the columns of a table, or the keys of a record, hold. */
export interface Layout {
  names: readonly string[];
  places: Partial<Record<Role, Place>>;
  /** Every column that holds a headline, best first. */
  texts: readonly Place[];
  /** Columns that could each be the headline, with nothing to choose between them. */
  rivals: readonly string[];
  /** Whether any column describes the article. */
  article: boolean;
}

const CHOSEN_BY = { text: "column", id: "idColumn", label: "labelColumn", score: "scoreColumn" } as const;
const FLAGS = { text: "--column", id: "--id-column", label: "--label-column", score: "--score-column" } as const;
const ARTICLE = ["title", "description", "keywords", "paragraphs", "captions", "pictures"] as const;
const KEYS = Object.entries(NAMES).map(([role, names]) => [role as Role, names.split(" ").map(keyOf)] as const);
const ALL_KEYS = new Set(KEYS.flatMap(([, keys]) => keys));
/** Names such as "Page title" and "news_headline", which count when no better one is there. */
const LIKE_A_HEADLINE = /(?:^|[^a-z])(?:headline|title)(?:[^a-z]|$)/;

export type Chosen = keyof typeof CHOSEN_BY;

/** A name without what people vary in it. */
export function keyOf(name: string): string {
  return name
    .normalize("NFKD")
    .toLowerCase()
    .replaceAll("ı", "i")
    .replace(/[^\p{L}\p{N}]/gu, "");
}

export function isKnownName(name: string): boolean {
  return ALL_KEYS.has(keyOf(name));
}

function likeAHeadline(name: string): boolean {
  const spaced = name.trim().replace(/([a-z])([A-Z])/g, "$1 $2");
  return spaced.length <= 40 && spaced.split(" ").length <= 3 && LIKE_A_HEADLINE.test(spaced.toLowerCase());
}

function placeNamed(names: readonly string[], wanted: string): Place | undefined {
  const find = (name: string) =>
    names.includes(name) ? names.indexOf(name) : names.findIndex((other) => keyOf(other) === (keyOf(name) || name));
  if (find(wanted) >= 0) return { column: find(wanted) };
  const [top, ...path] = wanted.split(".");
  return find(top) >= 0 ? { column: find(top), path } : undefined;
}

/** Finds each role's column by name. A role that has none is left out. */
export function findLayout(names: readonly string[], options: ColumnOptions): Layout {
  const keys = names.map(keyOf);
  const where = (test: (key: string, column: number) => boolean) =>
    keys.flatMap((key, column) => (test(key, column) ? [{ column }] : []));
  const places: Layout["places"] = {};
  let texts: Place[] = [];
  let rivals: Place[] = [];
  for (const [role, known] of KEYS) {
    const wanted = role in CHOSEN_BY ? options[CHOSEN_BY[role as Chosen]] : undefined;
    const named = wanted === undefined ? undefined : placeNamed(names, wanted);
    const found: Place[] = named ? [named] : [];
    if (wanted === undefined) {
      for (const key of known) if (keys.includes(key)) found.push({ column: keys.indexOf(key) });
    }
    if (role === "text") {
      if (wanted === undefined) {
        rivals = where((key, column) => (found[0] ? key === keys[found[0].column] : likeAHeadline(names[column])));
      }
      texts = found.length > 0 ? found : rivals;
    }
    const place = role === "text" ? texts[0] : found.find((one) => one.path || one.column !== places.text?.column);
    if (place) places[role] = place;
  }
  if (options.labelColumn !== undefined) places.truthClass = places.judgements = undefined;
  return {
    names,
    places,
    texts,
    rivals: rivals.length > 1 ? rivals.map(({ column }) => names[column]) : [],
    article: ARTICLE.some((role) => places[role]),
  };
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

export function valueAt(cells: readonly unknown[], place: Place | undefined): unknown {
  if (!place?.path) return place && cells[place.column];
  let value = cells[place.column];
  for (const step of place.path) {
    if (typeof value !== "object" || value === null) return undefined;
    const key = Object.hasOwn(value, step) ? step : Object.keys(value).find((own) => keyOf(own) === keyOf(step));
    value = key === undefined ? undefined : (value as Record<string, unknown>)[key];
  }
  return value;
}

/** Names for a message: quoted, and cut short where they are long or many. */
export function listNames(names: readonly string[]): string {
  const shown = names.slice(0, 20).map((name) => JSON.stringify(name.length > 40 ? `${name.slice(0, 40)}…` : name));
  return shown.join(", ") + (names.length > shown.length ? ` and ${names.length - shown.length} more` : "");
}

/** The error for an input that lacks a column: it lists the candidates and the option that picks one. */
export function missingColumn(name: string, role: Chosen, candidates: readonly string[], options: ColumnOptions) {
  const wanted = options[CHOSEN_BY[role]];
  const what = wanted === undefined ? `${role === "text" ? "headline" : role} column that is known by name` : "";
  const plain =
    role === "text" && !wanted ? " (or, for a headline a line with no header, use --input-format text)" : "";
  const among = candidates.length > 0 ? `one of ${listNames(candidates)}` : "one";
  return new BaitmeterError(
    `${name} has no ${what || `column "${wanted}"`}: pick ${among} with ${FLAGS[role]}${plain}.`,
  );
}

/** The roles whose columns must exist: the one that the reader is after, and any that the user named. */
export function requiredRoles(needed: Chosen, options: ColumnOptions): Chosen[] {
  return options.idColumn === undefined ? [needed] : [needed, "id"];
}
