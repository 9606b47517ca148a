import { BaitmeterError } from "./error.ts";
import type { Judge } from "./judge/judge.ts";
import type { PostInput } from "./post.ts";
import type { Explanation, Verdict } from "./verdict.ts";

/** A loaded model. A post that cannot be judged gets a verdict with a `reason`; it never makes a call fail. */
export interface Model {
  /** The model's name and a checksum of its exact weights, such as `fast@3f2a9c1b`. */
  readonly id: string;
  score(post: PostInput): Promise<Verdict>;
  /** One verdict for each post, in order. Far quicker than a call for each. */
  scoreAll(posts: Iterable<PostInput>): Promise<Verdict[]>;
  /** One verdict for each post, in order, in bounded memory. A slow source gets each verdict as soon as it can. */
  scoreStream(posts: Iterable<PostInput> | AsyncIterable<PostInput>): AsyncGenerator<Verdict, void, undefined>;
  /** The verdict, with each word's effect on the score. */
  explain(post: PostInput): Promise<Explanation>;
  /** Frees the model's threads and memory. */
  close(): Promise<void>;
}

/** Posts that a stream reads ahead of its verdicts. */
const READ_AHEAD = 512;

/** Whatever the source has ready, a batch at a time. What it gave before failing is handed out before its error. */
async function* readyBatches<Item>(source: Iterable<Item> | AsyncIterable<Item>): AsyncGenerator<Item[]> {
  let waiting: Item[] = [];
  let ended = false;
  let wakeReader = () => {};
  let wakeTaker = () => {};
  const reading = (async () => {
    for await (const item of source) {
      if (ended) return;
      const count = waiting.push(item);
      // A timer, not a promise, so that a source with more at hand fills the batch first.
      if (count === 1) setTimeout(() => wakeTaker());
      if (count < READ_AHEAD) continue;
      wakeTaker();
      await new Promise<void>((resolve) => {
        wakeReader = resolve;
      });
      if (ended) return;
    }
  })();
  const end = () => {
    ended = true;
    wakeTaker();
    wakeReader();
  };
  reading.then(end, end);
  try {
    while (!ended || waiting.length > 0) {
      if (waiting.length === 0) {
        await new Promise<void>((resolve) => {
          wakeTaker = resolve;
        });
      }
      const batch = waiting;
      waiting = [];
      wakeReader();
      if (batch.length > 0) yield batch;
    }
    await reading;
  } finally {
    end();
  }
}

function checkMany(posts: unknown, method: string): void {
  if (typeof posts === "object" && posts && (Symbol.iterator in posts || Symbol.asyncIterator in posts)) return;
  throw new BaitmeterError(`${method} takes a list of posts: for one post, call score.`);
}

export function modelOf(judge: Judge): Model {
  let closed = false;
  const open = () => {
    if (closed) throw new BaitmeterError(`The model ${judge.id} is closed: load it again.`);
    return judge;
  };
  return {
    id: judge.id,
    score: async (post) => (await open().scoreAll([post]))[0],
    explain: async (post) => (await open().explainAll([post]))[0],
    async scoreAll(posts) {
      checkMany(posts, "scoreAll");
      if (!(Symbol.iterator in posts))
        throw new BaitmeterError("scoreAll takes a list: for a stream, call scoreStream.");
      return open().scoreAll(Array.from(posts));
    },
    async *scoreStream(posts) {
      checkMany(posts, "scoreStream");
      for await (const batch of readyBatches(posts)) for (const verdict of await open().scoreAll(batch)) yield verdict;
    },
    async close() {
      if (closed) return;
      closed = true;
      await judge.close();
    },
  };
}
