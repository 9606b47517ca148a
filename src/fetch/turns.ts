/** Runs tasks so that at most `limit` with the same key are under way at once. The rest wait in order. */
export function takingTurns(limit: number): <Out>(key: string, task: () => Promise<Out>) => Promise<Out> {
  const queues = new Map<string, { running: number; waiting: (() => void)[] }>();
  return async (key, task) => {
    const queue = queues.getOrInsert(key, { running: 0, waiting: [] });
    if (queue.running < limit) queue.running++;
    else await new Promise<void>((turn) => queue.waiting.push(turn));
    try {
      return await task();
    } finally {
      const next = queue.waiting.shift();
      if (next) next();
      else if (--queue.running === 0) queues.delete(key);
    }
  };
}
