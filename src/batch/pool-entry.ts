import { BaitmeterError } from "../error.ts";
import type { Reply } from "./pool.ts";

/** What a worker's file exports: it does a pool's tasks one at a time. */
export function poolEntry<Work>(perform: (task: Work) => unknown): (task: Work) => Promise<Reply> {
  let last: Promise<unknown> = Promise.resolve();
  return (task) => {
    const reply = last
      .then(() => perform(task))
      .then(
        (value) => ({ value }),
        // An error loses its class on the way between threads.
        (error) => (error instanceof BaitmeterError ? { refusal: error.message } : Promise.reject(error)),
      );
    last = reply.catch(() => {});
    return reply;
  };
}
