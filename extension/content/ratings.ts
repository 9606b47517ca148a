import { background, type Rating } from "../shared/messages.ts";
import type { Story } from "./story.ts";

/** Texts sent at a time: the first screen is marked before the rest is scored, and no tab holds up another. */
const BATCH = 250;
const MOST_REMEMBERED = 5000;

/** Ratings from the background. They are remembered while the page is open, since feeds redraw what they showed. */
export class Ratings {
  private readonly known = new Map<string, Rating>();
  private english = true;

  /** Gives each story its rating, and hands them back a batch at a time. */
  async *rate(stories: readonly Story[]): AsyncGenerator<Story[]> {
    const { known } = this;
    for (let at = 0; at < stories.length; at += BATCH) {
      const batch = stories.slice(at, at + BATCH);
      const texts = [...new Set(batch.map(({ text }) => text))].filter((text) => !known.has(text));
      if (texts.length > 0) {
        const { ratings, english } = await background.rate(texts);
        this.english = english;
        for (const [index, text] of texts.entries()) known.set(text, ratings[index]);
      }
      for (const story of batch) {
        const { score = null, corrected } = known.get(story.text) ?? {};
        story.rating = score === null || (story.foreign && this.english) ? undefined : { score, corrected };
      }
      for (const oldest of known.keys()) {
        if (known.size <= MOST_REMEMBERED) break;
        known.delete(oldest);
      }
      yield batch;
    }
  }

  forget(): void {
    this.known.clear();
  }
}
