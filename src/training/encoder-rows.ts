import { type Random, seeded } from "../learn/random.ts";
import { judgedText } from "../models/clean-post.ts";
import { sharesOf } from "../models/encoder/levels.ts";
import type { Tokeniser } from "../models/encoder/tokeniser.ts";
import { lengthBuckets } from "../neural/length-buckets.ts";
import type { Example } from "../post.ts";
import { tidy } from "../text/normalise.ts";
import { textOf } from "./finish-model.ts";
import { inTuningSlice } from "./tuning-slice.ts";

/** A text's tokens, and the share of judges at each level. */
export interface Row {
  ids: Int32Array;
  shares: readonly number[];
}

export interface EncoderRows {
  labelled: Row[];
  /** Texts that only a teacher has labelled. */
  taught: Row[];
  tuning: Row[];
}

/** A model that reads case sees this share of its texts without it, so that it can judge those too. */
const CASELESS = 1 / 8;

/** The most taught rows between two measurements. */
const TAUGHT_A_ROUND = 150_000;

/** Tokenises the data and holds out the tuning slice. A post that both people and teacher labelled gets their mean. */
export function encoderRows(
  examples: readonly Example[],
  lessons: ReadonlyMap<string, readonly number[]>,
  tokenise: Tokeniser,
  { cased = false, seed }: { cased?: boolean; seed: number },
): EncoderRows {
  const random = seeded(seed);
  const rows: EncoderRows = { labelled: [], taught: [], tuning: [] };
  const seen = new Set<string>();
  for (const example of examples) {
    const text = textOf(example);
    const held = inTuningSlice(text);
    const ids = tokenise(cased && (held || random() >= CASELESS) ? tidy(judgedText(example.post)) : text);
    const lesson = held ? undefined : lessons.get(text);
    const shares = sharesOf(example.label).map((share, level) => (share + (lesson?.[level] ?? share)) / 2);
    rows[held ? "tuning" : "labelled"].push({ ids, shares });
    seen.add(text);
  }
  if (rows.labelled.length === 0) rows.labelled = rows.tuning.splice(0);
  for (const [text, shares] of lessons) if (!seen.has(text)) rows.taught.push({ ids: tokenise(text), shares });
  return rows;
}

/** The batches of each round. A round has a part of the taught rows and all the labelled ones, which are worth more. */
export function encoderRounds(
  { labelled, taught }: EncoderRows,
  epochs: number,
  size: number,
  random: Random,
): Row[][][] {
  const parts = Math.max(1, Math.ceil(taught.length / TAUGHT_A_ROUND));
  const each = Math.ceil(taught.length / parts);
  return Array.from({ length: epochs * parts }, (_, round) => {
    const start = (round % parts) * each;
    const rows = [...labelled, ...taught.slice(start, start + each)];
    const lengths = rows.map(({ ids }) => ids.length);
    return lengthBuckets(lengths, size, random).map((batch) => batch.map((row) => rows[row]));
  });
}
