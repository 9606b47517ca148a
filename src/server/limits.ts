const KB = 1024;
const MB = 1024 * KB;

/** What the service refuses. docs/service.md states each of these. */
export const SERVICE_LIMITS = {
  posts: 10_000,
  bodyBytes: 16 * MB,
  /** Input up to this size is parsed on the thread that answers, in a few milliseconds. Workers parse the rest. */
  smallBytes: 128 * KB,
  /** Large bodies and answers in memory at once. */
  heldBytes: 128 * MB,
  /** The time in which a client must send its whole request, or take some more of its answer. */
  clientSeconds: 60,
  /** Feeds being read at once, and requests that may wait for a turn. */
  feedsAtOnce: 32,
  feedsWaiting: 256,
  cachedFeeds: 2000,
  cachedBytes: 64 * MB,
} as const;

/** How long a request may be expected to wait behind others before it is refused. */
export const DEFAULT_MAX_WAIT = 5;
