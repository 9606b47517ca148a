import { scramble } from "../learn/random.ts";
import { hashText } from "../text/hash.ts";

/**
 * Which of `folds` parts a normalised text belongs to. It follows from the text alone, so repeats of a post stay
 * together, and a teacher and its students hold out the same posts.
 */
export function foldOf(text: string, folds: number, seed = 0): number {
  return Math.floor(((scramble(hashText(text) + seed) >>> 0) / 2 ** 32) * folds);
}

/** Whether a normalised text is in the tenth of the data that chooses checkpoints and settings. */
export function inTuningSlice(text: string): boolean {
  return foldOf(text, 10) === 0;
}

/** With fewer held-out rows than this, calibrating on them would add more noise than it removes. */
export const FEWEST_TO_CALIBRATE = 500;
