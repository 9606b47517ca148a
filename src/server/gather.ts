import type { Order } from "./order.ts";

interface Waiting {
  order: Order;
  resolve(parts: string[]): void;
  reject(error: unknown): void;
}

/** Fills the orders that arrive in one turn of the event loop as one batch, which costs far less than each alone. */
export function gathering(fill: (orders: Order[]) => Promise<string[]>): (order: Order) => Promise<string[]> {
  let waiting: Waiting[] = [];

  async function flush(): Promise<void> {
    const batch = waiting;
    waiting = [];
    try {
      const texts = await fill(batch.map(({ order }) => order));
      for (let at = 0; at < batch.length; at++) batch[at].resolve([texts[at]]);
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
  }

  return (order) =>
    new Promise((resolve, reject) => {
      if (waiting.push({ order, resolve, reject }) === 1) setImmediate(flush);
    });
}
