import { BaitmeterError } from "../../src/error.ts";
import { normalise } from "../../src/text/normalise.ts";
import { type Correction, read, update } from "../shared/stored.ts";

/** This many of the longest headlines fit in the browser's quota. */
const MOST = 10_000;

const index = (all: Correction[]) => new Map(all.map(({ text, clickbait }) => [normalise(text), clickbait]));

let known: Promise<Map<string, boolean>> | undefined;
chrome.storage.onChanged.addListener(({ corrections }) => {
  if (corrections) known = undefined;
});

/** Looks up the reader's verdict on a headline, whatever its letter case, quotes or trailing link. */
export async function correctionFinder(): Promise<(text: string) => boolean | undefined> {
  known ??= read("corrections").then(index);
  const byText = await known;
  return (text) => (byText.size > 0 ? byText.get(normalise(text)) : undefined);
}

export function correct(text: string, clickbait: boolean | null): Promise<void> {
  const key = normalise(text);
  return update("corrections", (all) => {
    const others = all.filter((one) => normalise(one.text) !== key);
    if (clickbait === null) return others;
    if (others.length >= MOST) {
      throw new BaitmeterError(`There is room for ${MOST} corrections: export them in the options, then forget some.`);
    }
    return [...others, { text, clickbait }];
  });
}

export const forgetCorrections = (): Promise<void> => update("corrections", () => []);
