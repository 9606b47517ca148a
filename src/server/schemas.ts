// These schemas validate requests, and /openapi.json is generated from them.
import { z } from "zod";
import { BaitmeterError } from "../error.ts";
import { FEED_MODES } from "../formats/clean-feed/plan.ts";
import { BUNDLED } from "../models/bundled.ts";
import { SERVICE_LIMITS } from "./limits.ts";

const text = z.string("must be a string").nullish();
/** Zod reports every bad item of a list, which takes minutes for millions of them, so it is shown only the first. */
function firstFault(fits: (item: string) => boolean): (value: unknown) => unknown {
  return (value) => {
    const at = Array.isArray(value) ? value.findIndex((item) => typeof item !== "string" || !fits(item)) : -1;
    return at < 0 ? value : [(value as unknown[])[at]];
  };
}

const textOrList = z.union([z.string(), z.array(z.string())], "must be a string or a list of strings");
const texts = z
  .preprocess(
    firstFault(() => true),
    textOrList,
  )
  .nullish();

const BASE64 = /^[A-Za-z0-9_+/=\r\n-]*$/;
const PICTURES = "must be a list of pictures in base64";
const pictures = z.preprocess(
  firstFault((item) => BASE64.test(item)),
  z.array(z.string(PICTURES).regex(BASE64, PICTURES), PICTURES),
);

export const postSchema = z.object(
  {
    text: text.describe("What is judged. Without it, `title` is."),
    title: text.describe("The article's title."),
    description: text,
    keywords: texts,
    paragraphs: texts,
    captions: texts,
    pictures: pictures.nullish().describe("Files in base64."),
  },
  "must be a string or an object",
);

const FRACTION = "must be a number from 0 to 1";
const fraction = z.number(FRACTION).min(0, FRACTION).max(1, FRACTION);
const ABOUT_THRESHOLD = "The score from which a post is clickbait. The default is the server's `--threshold`.";
const ABOUT_MODEL = "A bundled model. The default is the server's `--model`.";
const model = z.enum(BUNDLED, `must be one of ${BUNDLED.join(", ")}`);

/** Each post is checked on its own, with `postSchema`, so that a bad one costs only its own verdict. */
const anyPost = z.unknown().meta({
  anyOf: [
    { type: "string", description: "A bare headline." },
    jsonSchema(postSchema),
    { description: "Anything else gets an `unreadable` verdict." },
  ],
});

export const scoreBodySchema = z
  .strictObject(
    {
      posts: z
        .array(anyPost, "must be a list of posts")
        .max(SERVICE_LIMITS.posts, `must hold at most ${SERVICE_LIMITS.posts} posts (send the rest separately)`),
      model: model.nullish().describe(ABOUT_MODEL),
      threshold: fraction.nullish().describe(ABOUT_THRESHOLD),
      explain: z.boolean("must be true or false").nullish().describe("Add each word's effect on the score."),
    },
    'must be an object, such as {"posts": ["A headline"]}',
  )
  .meta({ examples: [{ posts: ["You won't believe what happened next"], explain: true }] });

const ADDRESS = "must be a feed's http or https address";
const DECIMAL = /^-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i;
const numberIn = (value: unknown) => (typeof value === "string" && DECIMAL.test(value) ? Number(value) : value);

export const itemsQuerySchema = z.strictObject({
  url: z
    .string(ADDRESS)
    .regex(/^[Hh][Tt][Tt][Pp][Ss]?:\/\//, ADDRESS)
    .describe("The feed's address, percent-encoded."),
  threshold: z.preprocess(numberIn, fraction).optional().describe(ABOUT_THRESHOLD),
  model: model.optional().describe(ABOUT_MODEL),
});

export const feedQuerySchema = itemsQuerySchema.extend({
  mode: z
    .enum(FEED_MODES, `must be ${FEED_MODES.join(" or ")}`)
    .default("label")
    .describe("`label` marks bait's title and adds a category; `hide` leaves it out."),
});

const words = z
  .array(z.object({ text: z.string(), start: z.int(), end: z.int(), effect: z.number() }))
  .optional()
  .describe("With `explain`. Offsets count UTF-16 code units; a positive effect raises the score.");

const scored = z.object({
  score: fraction.describe("The judgement that people would give on average."),
  clickbait: z.boolean(),
  disagreement: fraction.optional().describe("The judges' expected standard deviation."),
  model: z.string().describe("The model's name and a checksum of its weights."),
  words,
});

const declined = z.object({
  score: z.null(),
  reason: z.enum(["empty", "language", "unreadable"]),
  detail: z.string().optional(),
  words,
});

export const verdictsSchema = z.object({
  verdicts: z.array(z.union([scored, declined])).describe("One for each post, in order."),
});

const item = { headline: z.string(), url: z.string().optional() };

export const itemsSchema = z.object({
  title: z.string(),
  items: z.array(z.union([scored.omit({ words: true }).extend(item), declined.omit({ words: true }).extend(item)])),
});

export const healthSchema = z.object({
  status: z.literal("ok"),
  version: z.string(),
  model: z.string().describe("The default model."),
});

export const errorSchema = z.object({ error: z.string().describe("One sentence that names the cause.") });

export function jsonSchema(schema: z.ZodType): object {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: "input" });
  return rest;
}

/** What is wrong with a value, as a clause. `whole` is what to call the value itself. */
export function causeOf({ issues: [issue] }: z.ZodError, whole: string): string {
  if (issue.code === "unrecognized_keys") return `${whole} has the unknown key "${issue.keys[0].slice(0, 40)}"`;
  return `${issue.path.length > 0 ? `"${String(issue.path[0])}"` : whole} ${issue.message}`;
}

export function checked<Schema extends z.ZodType>(schema: Schema, value: unknown, whole: string): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new BaitmeterError(`${causeOf(result.error, whole)}.`);
}
