import { isUtf8 } from "node:buffer";
import { BaitmeterError, messageOf } from "../error.ts";
import { parseJson } from "../formats/json.ts";
import type { Entry } from "./order.ts";
import { causeOf, checked, postSchema, scoreBodySchema } from "./schemas.ts";

export interface ScoreRequest {
  entries: Entry[];
  model?: string | null;
  threshold?: number | null;
  explain: boolean;
}

const decoder = new TextDecoder();

function entryOf(post: unknown): Entry {
  if (typeof post === "string") return post;
  const { data, error } = postSchema.safeParse(post);
  return error ? { detail: causeOf(error, "a post") } : { json: JSON.stringify(data) };
}

function parseBody(bytes: Uint8Array): unknown {
  if (bytes.length === 0) throw new BaitmeterError('The body is empty: send JSON, such as {"posts": ["A headline"]}.');
  if (!isUtf8(bytes)) throw new BaitmeterError("The body is not UTF-8, which JSON must be.");
  try {
    return parseJson(decoder.decode(bytes));
  } catch (error) {
    throw new BaitmeterError(`The body is ${messageOf(error)}.`);
  }
}

/** The request in a body of `POST /v1/score`. A bad body is an error; a bad post is an entry like any other. */
export function readRequest(bytes: Uint8Array): ScoreRequest {
  const { posts, model, threshold, explain } = checked(scoreBodySchema, parseBody(bytes), "The body");
  return { entries: posts.map(entryOf), model, threshold, explain: explain ?? false };
}
