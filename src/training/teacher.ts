import { cleanPost } from "../models/clean-post.ts";
import { sharesOf } from "../models/encoder/levels.ts";
import type { EncoderSettings } from "../models/encoder/settings.ts";
import type { ModelFile } from "../models/model-file.ts";
import { openScorer } from "../models/open-scorer.ts";
import type { SessionOptions } from "../neural/session.ts";
import { tidy } from "../text/normalise.ts";

export interface Teacher {
  /** For each raw text, the share of judges expected at each level. */
  label(texts: readonly string[]): Promise<number[][]>;
  close(): Promise<void>;
}

/** Any model as a teacher. An encoder gives its own shares; another kind's score is split between the nearest levels. */
export async function openTeacher(file: ModelFile, { threads }: SessionOptions): Promise<Teacher> {
  if (file.kind !== "encoder") {
    const scorer = await openScorer(file, { threads });
    return {
      async label(texts) {
        const { scores } = await scorer.predict(texts.map((text) => cleanPost(text, scorer.reads)));
        return Array.from(scores, (score) => sharesOf({ mean: Math.min(1, Math.max(0, score)) }));
      },
      close: async () => scorer.close?.(),
    };
  }
  const { openEncoder } = await import("../models/encoder/scorer.ts");
  const { openTokeniser } = await import("../models/encoder/tokeniser.ts");
  const model = file as ModelFile<EncoderSettings>;
  const [tokenise, encoder] = [openTokeniser(model), await openEncoder(model, { threads })];
  const read = (text: string) => (model.settings.cased ? tidy(text) : cleanPost(text, {}).text);
  return { label: (texts) => encoder.shares(texts.map((text) => tokenise(read(text)))), close: encoder.close };
}
