import { deserialize, serialize } from "node:v8";
import { Redis } from "ioredis";
import manifest from "../../../package.json" with { type: "json" };
import { BaitmeterError } from "../../error.ts";
import { withoutPassword } from "../../fetch/fetch-error.ts";
import type { JudgeOptions } from "../../judge/judge.ts";
import type { Job, Outcome } from "../job.ts";

/** One queue serves all senders and all models. */
export const QUEUE = "baitmeter";
export const RELEASE: string = manifest.version;

/** How long a sender's keys outlive it. */
export const SENDER_SECONDS = 30;

/** A BullMQ job's data. What a worker needs in order to refuse it is plain, so that any release can read that much. */
export interface Request {
  release: string;
  model: string;
  sender: string;
  number: number;
  options: JudgeOptions;
  /** A `Job`, packed. */
  job: string;
}

/**
 * A worker's answer, which goes on its sender's own list. BullMQ would keep a job's result in the queue's shared stream
 * of events, where it would pile up and reach every sender.
 */
export type Answer = { number: number; worker: string } & (
  | { outcome: Outcome }
  | { refusal: string }
  | { error: string }
);

export const answersKey = (sender: string): string => `${QUEUE}:${sender}:answers`;
export const aliveKey = (sender: string): string => `${QUEUE}:${sender}:alive`;

export const packJob = (job: Job): string => serialize(job).toString("base64");
export const unpackJob = (packed: string): Job => deserialize(Buffer.from(packed, "base64"));

/** A connection that tries again for ever, and holds its commands in the meantime. */
export function connect(url: string): Redis {
  if (!/^rediss?:\/\//.test(url) || !URL.canParse(url)) {
    throw new BaitmeterError(
      `The queue must be an address such as redis://localhost:6379, not ${withoutPassword(url)}.`,
    );
  }
  return new Redis(url, { maxRetriesPerRequest: null, retryStrategy: () => 500, disconnectTimeout: 100 }).on(
    "error",
    () => {},
  );
}

/** The error for a Redis that will not have us, which no waiting can put right; undefined for any other. */
export function loginFault(url: string, { message }: Error): BaitmeterError | undefined {
  if (!/^(?:NOAUTH|WRONGPASS|NOPERM|DENIED|ERR DB index)/.test(message)) return undefined;
  return new BaitmeterError(
    `Redis at ${withoutPassword(url)} refuses this client (${message.split(".")[0]}): check the address and its password.`,
  );
}
