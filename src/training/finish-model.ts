import { BaitmeterError } from "../error.ts";
import { cleanPost } from "../models/clean-post.ts";
import type { ModelContent, Weights } from "../models/model-file.ts";
import { trainedPostsTensor } from "../models/trained-posts.ts";
import type { Example } from "../post.ts";
import { languageTensors } from "./language-profile.ts";

const FEWEST_EXAMPLES = 20;

export const textOf = ({ post }: Example): string => cleanPost(post, {}).text;

/** A post's text, then the start of its article, which is in the same language. */
export function ownTexts({ post }: Example): string[] {
  const { text, title, paragraphs } = cleanPost(post, { title: 30, paragraphs: 30 });
  return [text, title, ...paragraphs];
}

/** Refuses data that no model could be learnt from. */
export function checkExamples(examples: readonly Example[]): void {
  if (examples.length < FEWEST_EXAMPLES) {
    throw new BaitmeterError(
      `The data has only ${examples.length} labelled rows with text: training needs at least ${FEWEST_EXAMPLES}.`,
    );
  }
  const { clickbait } = examples[0].label;
  if (examples.every(({ label }) => label.clickbait === clickbait)) {
    const [all, missing] = clickbait ? ["clickbait", "are not"] : ["not clickbait", "are"];
    throw new BaitmeterError(`All ${examples.length} rows are labelled ${all}: add rows that ${missing}.`);
  }
}

/** Adds what every model holds besides its weights. A trainer's own tensors of the same names win. */
export function finishModel(
  weights: Weights,
  examples: readonly Example[],
  about: Pick<ModelContent, "name" | "credits">,
): ModelContent {
  const texts = examples.map(textOf);
  const language = weights.tensors["language.words"] ? {} : languageTensors(examples.map(ownTexts));
  return { ...weights, ...about, tensors: { ...language, ...trainedPostsTensor(texts), ...weights.tensors } };
}
