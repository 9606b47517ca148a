/** Milliseconds of work after which the page gets its turn. */
const SLICE = 8;

/** Runs a generator to its end, pausing at its yields so that no task is long. It gives up once `signal` aborts. */
export async function inSlices<Result>(work: Generator<unknown, Result>, signal: AbortSignal): Promise<Result> {
  for (;;) {
    signal.throwIfAborted();
    const end = performance.now() + SLICE;
    do {
      const step = work.next();
      if (step.done) return step.value;
    } while (performance.now() < end);
    // A timer would wait a whole second in a background tab.
    await new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(port1.close());
      port2.postMessage(0);
    });
  }
}

/** Calls `visit` with each item, and offers a pause after every few: a pause for each would cost more than the work. */
export function* each<Item>(items: Iterable<Item>, visit: (item: Item) => void): Generator<void> {
  let visited = 0;
  for (const item of items) {
    visit(item);
    if (++visited % 32 === 0) yield;
  }
}
