import { type Tensors, vector } from "../../learn/safetensors.ts";
import { type CleanPost, cleanPost } from "../../models/clean-post.ts";
import { descriptionOf, type Features, featureMaker } from "../../models/hybrid/features.ts";
import { type HybridSettings, PARTS, type Part, readingOf, usesDescription } from "../../models/hybrid/settings.ts";
import { tokenise, vectorKey } from "../../models/hybrid/tokens.ts";
import { keyOf } from "../../neural/train-network.ts";
import type { Example } from "../../post.ts";
import type { TrainingOptions } from "../trainer.ts";
import { foldOf } from "../tuning-slice.ts";
import { pictureFeatures } from "./pictures.ts";
import { learnParagraphVectors, learnWordVectors, readWordVectors } from "./vectors.ts";

export interface InputChoices {
  without?: readonly Part[];
  tokens: number;
  vocabulary: number;
  /** The size of learnt word vectors. A file's keep their own. */
  vectorWidth: number;
  backbone: string;
  /** A word2vec file. Without it, vectors are learnt from the examples' text and `unlabelled`. */
  wordVectors?: string;
  unlabelled?: AsyncIterable<string>;
}

/** All that is made once, however many networks are then trained on it. */
export interface HybridInputs {
  settings: Omit<HybridSettings, "units">;
  backbone?: string;
  vectors: Tensors;
  /** `tunes` marks the fifth of the data that chooses settings and checkpoints. */
  rows: { features: Features; label: Example["label"]; tunes: boolean }[];
  /** Changes with any of the above. */
  identity: string;
}

const ALPHABET_SIZE = 200;
/** Rarer letters share one vector, which training then teaches to stand for letters that it never saw. */
const FEWEST_USES = 5;

function alphabetOf(posts: readonly CleanPost[]): string {
  const counts = new Map<string, number>();
  for (const { text, title } of posts)
    for (const letter of text + title) counts.set(letter, (counts.get(letter) ?? 0) + 1);
  const common = [...counts].filter(([letter, count]) => letter !== " " && count >= FEWEST_USES);
  return common
    .sort(([, a], [, b]) => b - a)
    .slice(0, ALPHABET_SIZE)
    .map(([letter]) => letter)
    .join("");
}

async function* allTexts(examples: readonly Example[], unlabelled?: AsyncIterable<string>): AsyncGenerator<string> {
  for (const { post } of examples) {
    yield* [post.text, post.title, post.description, post.paragraphs].flat().filter((text) => typeof text === "string");
  }
  if (unlabelled) yield* unlabelled;
}

function wordVectors(
  examples: readonly Example[],
  posts: readonly CleanPost[],
  choices: InputChoices,
  options: TrainingOptions,
) {
  const { wordVectors: path, vocabulary, tokens, unlabelled } = choices;
  if (!path) return learnWordVectors(allTexts(examples, unlabelled), choices, options);
  const wanted = posts.flatMap(({ text, title }) => [...tokenise(text, tokens), ...tokenise(title, tokens)]);
  return readWordVectors(path, new Set(wanted.map(vectorKey)), vocabulary, options);
}

/** The parts that the data can teach. An untaught one would add noise as soon as a post had something for it. */
function teachable(wanted: readonly Part[], posts: readonly CleanPost[], { progress }: TrainingOptions): Part[] {
  const lacking = new Map<Part, string>();
  if (!posts.some(({ title }) => title)) lacking.set("title", "a title beside its text");
  if (!posts.some(descriptionOf)) {
    for (const part of ["text-siamese", "visual-siamese"] as const) lacking.set(part, "a description or paragraphs");
  }
  for (const [part, need] of lacking)
    if (wanted.includes(part)) progress.note(`No post has ${need}: leaving out ${part}`);
  return wanted.filter((part) => !lacking.has(part));
}

export async function prepareHybrid(
  examples: readonly Example[],
  choices: InputChoices,
  options: TrainingOptions,
): Promise<HybridInputs> {
  const { tokens, without = [] } = choices;
  const wanted = PARTS.filter((part) => !without.includes(part));
  const reading = readingOf({ parts: wanted, tokens });
  const posts = examples.map(({ post }) => cleanPost(post, reading));
  const taught = teachable(wanted, posts, options);
  const pictures = taught.includes("visual-siamese")
    ? await pictureFeatures(examples, choices.backbone, options)
    : undefined;
  const parts = taught.filter((part) => pictures || part !== "visual-siamese");
  const settings = { parts, tokens, alphabet: alphabetOf(posts), pictures: pictures?.about };

  const paragraphs = posts.flatMap((post) => [post.text, descriptionOf(post)]);
  const vectors: Tensors = {
    ...(await wordVectors(examples, posts, choices, options)),
    ...(usesDescription(parts) && (await learnParagraphVectors(paragraphs, options))),
    ...(pictures && { "picture.mean": vector(pictures.mean) }),
  };
  const featuresOf = featureMaker(settings, vectors);
  const rows = posts.map((post, row) => {
    options.progress.step("reading posts", row + 1, posts.length);
    const features = featuresOf(post, pictures?.features[row]);
    return { features, label: examples[row].label, tunes: foldOf(post.text, 5) === 0 };
  });
  const identity = keyOf([
    ...[settings, paragraphs, vectors.words.data, vectors.doc2vec?.data],
    ...rows.flatMap(({ features, label }) => [features.title, features.picture, label]),
  ]);
  return { settings, backbone: pictures?.backbone, vectors, rows, identity };
}
