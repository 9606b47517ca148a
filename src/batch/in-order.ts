/**
 * Runs up to `window` items at once and gives their results in order, each as soon as it is ready, even while the
 * source is waiting for more. If the source fails, the results of what it gave come before its error.
 */
export async function* inOrder<Item, Out>(
  source: Iterable<Item> | AsyncIterable<Item>,
  window: number | (() => number),
  run: (item: Item) => Promise<Out>,
): AsyncGenerator<Out> {
  const running: Promise<Out>[] = [];
  let ended = false;
  let wake = () => {};
  // The reader waits only when the window is full and the taker only when it is empty, so never both.
  const change = () =>
    new Promise<void>((resolve) => {
      wake = resolve;
    });
  const end = () => {
    ended = true;
    wake();
  };
  const reading = (async () => {
    for await (const item of source) {
      if (ended) return;
      const result = run(item);
      // A failure is thrown when its turn comes; until then it must not count as unhandled.
      result.catch(() => {});
      running.push(result);
      wake();
      if (running.length >= (typeof window === "number" ? window : window())) await change();
      if (ended) return;
    }
  })();
  reading.then(end, end);
  try {
    while (running.length > 0 || !ended) {
      if (running.length === 0) await change();
      if (running.length === 0) continue;
      const result = await running[0];
      running.shift();
      wake();
      yield result;
    }
    await reading;
  } finally {
    end();
  }
}
