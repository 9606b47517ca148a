import { join } from "node:path";
import { BaitmeterError } from "../error.ts";
import type { InputOptions } from "../formats/options.ts";
import { readTexts } from "../formats/texts.ts";
import { scramble } from "../learn/random.ts";
import { cleanPost, judgedText } from "../models/clean-post.ts";
import { LEVELS } from "../models/encoder/levels.ts";
import type { ModelFile } from "../models/model-file.ts";
import { readModel } from "../models/read-model.ts";
import type { Example } from "../post.ts";
import { cacheFolder } from "../system/cache-folder.ts";
import { hashText } from "../text/hash.ts";
import { countWords } from "../text/words.ts";
import { textOf } from "./finish-model.ts";
import { LabelFile } from "./label-file.ts";
import { openTeacher } from "./teacher.ts";
import type { TrainingOptions } from "./trainer.ts";
import { inTuningSlice } from "./tuning-slice.ts";

export interface DistilOptions extends InputOptions {
  /** Each is a bundled model's name, a model file, or what `baitmeter train labels` wrote. A text gets the mean of their labels for it. */
  teacher?: readonly string[];
  unlabelled?: readonly string[];
  /** Files whose texts the student must never see, such as test data. */
  exclude?: readonly string[];
  /** The most texts to learn from. */
  limit?: number;
}

/** From normalised text to the share of judges at each level (see `meanOf`). Any first part is a fair sample. */
export type Lessons = Map<string, readonly number[]>;

/** Longer unlabelled texts are left out: they are paragraphs, not headlines, and cost the most to label. */
const MOST_WORDS = 30;

const TEXTS_AT_ONCE = 2048;
const SAVE_SECONDS = 60;

/** The texts to label, from normalised to raw: the labelled posts and their titles, then the rest in a fixed shuffle. */
async function gatherTexts(examples: readonly Example[], options: DistilOptions): Promise<Map<string, string>> {
  const clean = (raw: string) => cleanPost(raw, {}).text;
  const held = examples.filter((example) => inTuningSlice(textOf(example)));
  const barred = new Set(["", ...held.flatMap((example) => [textOf(example), clean(example.post.title ?? "")])]);
  for await (const raw of readTexts(options.exclude ?? [], options)) barred.add(clean(raw));

  const texts = new Map<string, string>();
  const offer = (raw: string, mostWords = MOST_WORDS) => {
    const text = clean(raw);
    if (!barred.has(text) && !texts.has(text) && countWords(text) <= mostWords) texts.set(text, raw);
  };
  for (const { post } of examples) offer(judgedText(post), Number.POSITIVE_INFINITY);
  for (const { post } of examples) offer(post.title ?? "");
  const own = texts.size;
  for await (const raw of readTexts(options.unlabelled ?? [], options)) offer(raw);
  const ranked = [...texts].map((entry, at) => ({
    entry,
    rank: at < own ? at - 2 ** 32 : scramble(hashText(entry[0])),
  }));
  return new Map(ranked.sort((a, b) => a.rank - b.rank).map(({ entry }) => entry));
}

/** The model's cached labels, with those of `texts` added. */
async function labelWith(
  model: ModelFile,
  texts: [string, string][],
  options: DistilOptions & TrainingOptions,
): Promise<LabelFile> {
  const path = join(cacheFolder("labels"), `${model.id.split("@").at(-1)}.safetensors`);
  const labels = (await LabelFile.read(path)) ?? new LabelFile(model.id);
  const missing = texts.filter(([text]) => !labels.get(text));
  if (missing.length === 0) return labels;
  const teacher = await openTeacher(model, options);
  let saved = performance.now();
  for (let start = 0; start < missing.length; start += TEXTS_AT_ONCE) {
    const part = missing.slice(start, start + TEXTS_AT_ONCE);
    const found = await teacher.label(part.map(([, raw]) => raw));
    for (const [at, [text]] of part.entries()) labels.set(text, found[at]);
    const done = texts.length - missing.length + start + part.length;
    if (done === texts.length || performance.now() - saved > SAVE_SECONDS * 1000) {
      await labels.write(path);
      saved = performance.now();
    }
    options.progress.step("labelling", done, texts.length);
  }
  await teacher.close();
  return labels;
}

/**
 * What a teacher makes of the labelled posts, their titles and the unlabelled texts; without a teacher, nothing.
 * The tuning slice and the excluded texts are never among them. A killed run goes on from its cached labels.
 */
export async function teacherLabels(
  examples: readonly Example[],
  options: DistilOptions & TrainingOptions,
): Promise<{ teacher?: string; lessons: Lessons }> {
  const { teacher, limit, progress } = options;
  const lessons: Lessons = new Map();
  if (teacher === undefined) {
    const stray = (["unlabelled", "exclude", "limit"] as const).find((name) => options[name] !== undefined);
    if (stray) throw new BaitmeterError(`--${stray} is for learning from a teacher: add --teacher, or leave it out.`);
    return { lessons };
  }
  const sources = await Promise.all(teacher.map(async (name) => (await LabelFile.read(name)) ?? readModel(name)));
  const texts = [...(await gatherTexts(examples, options))];
  const files: LabelFile[] = [];
  for (const source of sources) {
    files.push(source instanceof LabelFile ? source : await labelWith(source, texts.slice(0, limit), options));
  }
  for (const [text] of texts) {
    const all = files.map((labels) => labels.get(text)).filter((shares) => shares !== undefined);
    if (lessons.size === limit || all.length === 0) continue;
    lessons.set(
      text,
      LEVELS.map((_, level) => all.reduce((sum, shares) => sum + shares[level], 0) / all.length),
    );
  }
  if (lessons.size === 0) {
    throw new BaitmeterError(
      `${teacher.join(" with ")} has no label for any of these texts: give the texts that it was made from.`,
    );
  }
  const names = files.map((labels) => labels.teacher).join(", ");
  progress.note(`${lessons.size} of ${texts.length} texts model-labelled by ${names}`);
  return { teacher: names, lessons };
}
