import type { Model } from "../src/model.ts";

export interface Timings {
  /** Milliseconds for one headline. */
  one: number;
  /** Headlines a second. */
  scored: number;
  explained: number;
}

/** Times a loaded model. Its source is run in other processes and in pages, so it may use nothing from outside. */
export async function timeLibrary(model: Model, texts: string[]): Promise<Timings> {
  const rate = async (part: string[], job: (part: string[]) => Promise<unknown>) => {
    const started = performance.now();
    await job(part);
    return (1000 * part.length) / (performance.now() - started);
  };
  const scored = await rate(texts, (part) => model.scoreAll(part));
  const singles = await rate(texts.slice(0, texts.length / 50), async (part) => {
    for (const text of part) await model.score(text);
  });
  const explained = await rate(texts.slice(0, texts.length / 10), (part) => Promise.all(part.map(model.explain)));
  await model.close();
  return { one: 1000 / singles, scored, explained };
}
