import { BaitmeterError } from "../error.ts";

/** A request that is not served. Its message is the answer's `error`. */
export class Refusal extends BaitmeterError {
  readonly statusCode: number;
  readonly headers: Record<string, string>;

  constructor(statusCode: number, message: string, headers: Record<string, string> = {}) {
    super(message);
    this.statusCode = statusCode;
    this.headers = headers;
  }
}

export function busy(cause: string, seconds = 1): Refusal {
  const wait = Math.min(60, Math.max(1, Math.ceil(seconds)));
  return new Refusal(503, `The service is ${cause}: try again in ${wait} s.`, { "retry-after": `${wait}` });
}

/** Throws an error that blames the input as a refusal with this status. Any other error stays as it is. */
export function refuseWith(status: number, error: unknown): never {
  throw error instanceof BaitmeterError && !(error instanceof Refusal) ? new Refusal(status, error.message) : error;
}
