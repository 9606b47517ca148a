import { BaitmeterError, messageOf } from "../../error.ts";
import { fileSource, gunzipped } from "../../formats/node/file-source.ts";
import { learnCbow } from "../../learn/cbow.ts";
import { Doc2Vec, learnDoc2Vec } from "../../learn/doc2vec.ts";
import { seeded } from "../../learn/random.ts";
import { type Tensors, vector } from "../../learn/safetensors.ts";
import { type NumberedTexts, TokenCorpus } from "../../learn/token-corpus.ts";
import { readWord2Vec } from "../../learn/word2vec-file.ts";
import { paragraphWords } from "../../models/hybrid/features.ts";
import { PARAGRAPH_WIDTH } from "../../models/hybrid/settings.ts";
import { meanOf, standardise } from "../../models/hybrid/standardise.ts";
import { tokenise, vectorKey } from "../../models/hybrid/tokens.ts";
import { wordTable } from "../../models/hybrid/word-table.ts";
import { fingerprint } from "../../text/hash.ts";
import { normalise } from "../../text/normalise.ts";
import type { TrainingOptions } from "../trainer.ts";
import { cachedTensors } from "./cached-tensors.ts";

/** Words beyond the vocabulary still teach their neighbours; this many take 480 MB at a width of 300. */
const MOST_WORDS_LEARNT = 200_000;
const PARAGRAPH_WORDS = 8000;
const PARAGRAPH_EPOCHS = 6;
/** About so many texts are inferred to find the mean paragraph vector. */
const MEAN_SAMPLE = 2000;

/** The network's table: the first `words.length` vectors, standardised in place. */
function standardised(words: readonly string[], width: number, vectors: Float32Array): Tensors {
  const rows = words.map((_, id) => vectors.subarray(id * width, (id + 1) * width));
  const mean = meanOf(rows, width);
  for (const row of rows) row.set(standardise(row, mean));
  return wordTable("words", words, width, vectors);
}

const identityOf = ({ words, tokens, starts }: NumberedTexts) => [words, tokens, starts];

/** CBOW vectors for the `vocabulary` most frequent words of some raw texts. A repeated text counts once. */
export async function learnWordVectors(
  texts: AsyncIterable<string>,
  { vocabulary, vectorWidth: width }: { vocabulary: number; vectorWidth: number },
  { seed, progress }: TrainingOptions,
): Promise<Tensors> {
  const corpus = new TokenCorpus();
  const seen = new Set<number>();
  let length = 0;
  for await (const raw of texts) {
    const text = normalise(raw);
    if (seen.size === seen.add(fingerprint(text)).size) continue;
    const words = tokenise(text).map(vectorKey);
    corpus.add(words);
    length += words.length;
  }
  // A small text cannot spare its rare words, and needs more passes for its vectors to move from where they start.
  const numbered = corpus.numbered(length > 1e6 ? 5 : 2, Math.max(vocabulary, MOST_WORDS_LEARNT));
  const settings = { width, epochs: Math.min(30, Math.max(5, Math.round(5e6 / length))) };
  const words = numbered.words.slice(0, vocabulary);
  progress.note(`Word vectors: ${words.length} words, from ${length} words of text`);
  return cachedTensors("vectors", ["cbow", settings, seed, vocabulary, ...identityOf(numbered)], () => {
    const onProgress = (done: number, total: number) => progress.step("word vectors", done, total);
    return standardised(words, width, learnCbow(numbered, { ...settings, random: seeded(seed), onProgress }));
  });
}

/** Whether `tokenise` and `vectorKey` could ever ask for this name. Google News has two million that they could not. */
function isKey(name: string): boolean {
  if (name.includes("_")) return false;
  const token = name.replace(/#{2,}/g, (marks) => "0".repeat(marks.length));
  return tokenise(token, 2).length === 1 && vectorKey(token) === name;
}

/**
 * From a word2vec file, whose words are in order of frequency: the first `vocabulary`, and the `wanted` ones wherever
 * they are. Of words that differ only in case, the first is kept.
 */
export async function readWordVectors(
  path: string,
  wanted: ReadonlySet<string>,
  vocabulary: number,
  { progress }: TrainingOptions,
): Promise<Tensors> {
  const kept = new Map<string, Float32Array>();
  let width: number;
  progress.note(`Reading word vectors from ${path}`);
  try {
    width = await readWord2Vec((await gunzipped(fileSource(path))).blocks, (word, numbers) => {
      const key = vectorKey(normalise(word));
      if (!kept.has(key) && (wanted.has(key) || (kept.size < vocabulary && isKey(key)))) kept.set(key, numbers());
    });
  } catch (error) {
    if (error instanceof BaitmeterError) throw error;
    throw new BaitmeterError(`${path} ${messageOf(error)}: give a whole word2vec file, binary or text.`);
  }
  const found = [...wanted].filter((word) => kept.has(word)).length;
  if (found === 0) throw new BaitmeterError(`${path} has none of the posts' words: give vectors of their language.`);
  progress.note(`Word vectors: ${kept.size} words, with ${found} of the posts' ${wanted.size}`);
  const vectors = new Float32Array(kept.size * width);
  for (const [id, numbers] of [...kept.values()].entries()) vectors.set(numbers, id * width);
  return standardised([...kept.keys()], width, vectors);
}

function meanParagraph({ tokens, starts, counts }: NumberedTexts, outputs: Float32Array): Float32Array {
  const model = new Doc2Vec(outputs, counts, PARAGRAPH_WIDTH);
  const sample: Float32Array[] = [];
  for (let text = 0; text < starts.length - 1; text += Math.ceil(starts.length / MEAN_SAMPLE)) {
    sample.push(model.infer([...tokens.subarray(starts[text], starts[text + 1])]));
  }
  return meanOf(sample, PARAGRAPH_WIDTH);
}

/** A Doc2Vec model of some normalised texts. */
export function learnParagraphVectors(texts: readonly string[], { seed, progress }: TrainingOptions): Promise<Tensors> {
  const corpus = new TokenCorpus();
  for (const text of new Set(texts)) corpus.add(paragraphWords(text));
  const numbered = corpus.numbered(2, PARAGRAPH_WORDS);
  const settings = { width: PARAGRAPH_WIDTH, epochs: PARAGRAPH_EPOCHS };
  return cachedTensors("vectors", ["doc2vec", settings, seed, ...identityOf(numbered)], () => {
    const onProgress = (done: number, total: number) => progress.step("paragraph vectors", done, total);
    const outputs = learnDoc2Vec(numbered, { ...settings, random: seeded(seed), onProgress });
    return {
      ...wordTable("doc2vec", numbered.words, PARAGRAPH_WIDTH, outputs),
      "doc2vec.counts": vector(numbered.counts),
      "doc2vec.mean": vector(meanParagraph(numbered, outputs)),
    };
  });
}
