import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { deserialize } from "node:v8";
import { Queue } from "bullmq";
import { type Answer, aliveKey, answersKey, connect, QUEUE, type Request, SENDER_SECONDS } from "./protocol.ts";

/** Deletes BullMQ's own keys if the queue has no job. It makes them again for the next one. */
const CLEAR_IF_IDLE = "if redis.call('exists', KEYS[1], KEYS[2]) == 0 then redis.call('del', unpack(KEYS, 3)) end";
const TIDY_MS = 2000;

/** A sender's side of Redis. Its calls wait for as long as Redis is away. */
export function senderLink(url: string, onAnswer: (answer: Answer) => void, onError: (error: Error) => void) {
  const sender = randomUUID();
  const redis = connect(url).on("error", onError);
  const listener = connect(url);
  const queue = new Queue<Request>(QUEUE, {
    connection: redis,
    streams: { events: { maxLen: 100 } },
    defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
  }).on("error", () => {});
  const jobId = (number: number) => `${sender}-${number}`;
  const announce = () => redis.set(aliveKey(sender), 1, "EX", SENDER_SECONDS);
  let closed = false;

  async function listen(): Promise<void> {
    while (!closed) {
      const popped = await listener.blpopBuffer(answersKey(sender), 5).catch(() => setTimeout(100, null));
      if (popped) onAnswer(deserialize(popped[1]));
    }
  }

  async function removeJobs(): Promise<void> {
    await redis.del(aliveKey(sender));
    for (;;) {
      const ids = await Promise.all(["wait", "active"].map((list) => redis.lrange(queue.toKey(list), 0, -1)));
      const own = ids.flat().filter((id) => id.startsWith(sender));
      if (own.length === 0 || closed) break;
      // A job that a worker still holds cannot be removed until it lets go.
      if ((await Promise.all(own.map((id) => queue.remove(id)))).includes(0)) await setTimeout(20);
    }
    await redis.del(answersKey(sender));
    const keys = ["wait", "active", "events", "id", "marker", "meta", "stalled"].map((name) => queue.toKey(name));
    await redis.eval(CLEAR_IF_IDLE, keys.length, ...keys);
  }

  announce().catch(() => {});
  listen().catch((error) => onError(error));
  return {
    sender,
    connected: () => redis.status === "ready",
    /** Tells workers that this sender still wants its answers. */
    announce,
    /** BullMQ ignores a job that it already has, so sending one twice does no harm. */
    send: (request: Request) => queue.add("score", request, { jobId: jobId(request.number) }),
    holds: async (number: number) => (await redis.exists(queue.toKey(jobId(number)))) > 0,
    /** The connected workers' names, each of which starts with its number of threads. */
    async workers(): Promise<string[]> {
      const clients = (await queue.getWorkers()).filter(({ db }) => Number(db ?? 0) === (redis.options.db ?? 0) || !db);
      return [...new Set(clients.map(({ rawname = ":w:" }) => rawname.split(":w:")[1] ?? ""))];
    },
    async close(): Promise<void> {
      if (redis.status === "ready")
        await Promise.race([removeJobs().catch(() => {}), setTimeout(TIDY_MS, 0, { ref: false })]);
      closed = true;
      listener.disconnect();
      redis.disconnect();
    },
  };
}
