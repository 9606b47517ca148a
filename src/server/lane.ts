import { costOf, type Order, totalCost } from "./order.ts";
import { busy } from "./refusal.ts";

export interface LaneOptions {
  /** Judges a batch somewhere else, as `fillOrders` does. */
  fill(orders: Order[]): Promise<string[]>;
  /** Batches under way at once. */
  slots: number;
  /** The cost of one batch, which is the longest that a quick order waits for a heavy one. */
  batch: number;
  /** The cost that one slot gets through in a second, until that has been measured. */
  rate: number;
  /** Seconds. */
  maxWait: number;
}

/** The queue in front of one model's workers. */
export interface Lane {
  /**
   * The order's verdicts, as stretches of a JSON list. Its work is dropped once `wanted` says no.
   * @throws {Refusal} if it would wait too long
   */
  judge(order: Order, wanted: () => boolean): Promise<string[]>;
  /** The seconds of work that are waiting. */
  backlog(): number;
}

interface Job {
  order: Order;
  wanted(): boolean;
  /** The first entry that is in no batch yet, and the cost from there on. */
  next: number;
  left: number;
  parts: string[];
  running: number;
  failed?: boolean;
  resolve(parts: string[]): void;
  reject(error: unknown): void;
}

interface Share {
  job: Job;
  order: Order;
  part: number;
}

/** A heavy order may also wait this many times as long as it takes itself. */
const PATIENCE = 3;
/** The weight that the measured rate keeps on the past, at each batch. */
const MEMORY = 0.95;

/**
 * Quick orders, which fit in a batch, share batches in the order they came. Heavy ones take turns, a batch each. When
 * both kinds are waiting they alternate, so neither holds up the other.
 */
export function openLane({ fill, slots, batch, rate, maxWait }: LaneOptions): Lane {
  const quick: Job[] = [];
  const heavy: Job[] = [];
  let quickCost = 0;
  let quickTurn = false;
  let free = slots;
  const measured = { cost: batch, seconds: batch / rate };
  const seconds = (cost: number) => (cost * measured.seconds) / measured.cost / slots;
  const heavyCost = (most: number) => heavy.reduce((sum, { left }) => sum + Math.min(left, most), 0);

  function isLive(job: Job): boolean {
    if (!job.failed && job.wanted()) return true;
    job.reject(busy("no longer working on this request"));
    return false;
  }

  function take(job: Job): Share {
    const { entries, explain } = job.order;
    const from = job.next;
    let cost = 0;
    while (job.next < entries.length && cost < batch) cost += costOf(entries[job.next++], explain);
    job.left -= cost;
    job.running++;
    return { job, order: { ...job.order, entries: entries.slice(from, job.next) }, part: job.parts.push("") - 1 };
  }

  function quickBatch(): Share[] {
    const shares: Share[] = [];
    const { explain } = quick[0].order;
    for (let room = batch, at = 0; at < quick.length;) {
      const job = quick[at];
      if (job.order.explain !== explain) at++;
      else if (job.left > room) break;
      else {
        quick.splice(at, 1);
        quickCost -= job.left;
        if (!isLive(job)) continue;
        room -= job.left;
        shares.push(take(job));
      }
    }
    return shares;
  }

  function heavyBatch(): Share[] {
    const [job] = heavy.splice(0, 1);
    if (!isLive(job)) return [];
    const share = take(job);
    if (job.next < job.order.entries.length) heavy.push(job);
    return [share];
  }

  async function run(shares: Share[]): Promise<void> {
    const started = performance.now();
    try {
      const texts = await fill(shares.map(({ order }) => order));
      measured.seconds = MEMORY * measured.seconds + (performance.now() - started) / 1000;
      measured.cost = shares.reduce((sum, { order }) => sum + totalCost(order), MEMORY * measured.cost);
      for (const [at, { job, part }] of shares.entries()) {
        job.parts[part] = texts[at];
        if (--job.running === 0 && job.next === job.order.entries.length) job.resolve(job.parts);
      }
    } catch (error) {
      // One request's post must not fail those that shared its batch.
      if (shares.length > 1) for (const share of shares) await run([share]);
      else {
        shares[0].job.failed = true;
        shares[0].job.reject(error);
      }
    }
  }

  function dispatch(): void {
    while (free > 0 && quick.length + heavy.length > 0) {
      quickTurn = heavy.length === 0 || (quick.length > 0 && !quickTurn);
      const shares = quickTurn ? quickBatch() : heavyBatch();
      if (shares.length === 0) continue;
      free--;
      run(shares).then(() => {
        free++;
        dispatch();
      });
    }
  }

  return {
    backlog: () => seconds(Math.max(0, quickCost) + heavyCost(Number.POSITIVE_INFINITY)),
    async judge(order, wanted) {
      const cost = totalCost(order);
      if (cost === 0) return [];
      const isQuick = cost <= batch;
      // Taking turns, no heavy order gets further ahead of this one than this one's own size.
      const over = seconds(isQuick ? quickCost : heavyCost(cost) - PATIENCE * cost) - maxWait;
      if (over > 0) throw busy("at its capacity", over);
      return new Promise((resolve, reject) => {
        (isQuick ? quick : heavy).push({ order, wanted, next: 0, left: cost, parts: [], running: 0, resolve, reject });
        if (isQuick) quickCost += cost;
        dispatch();
      });
    },
  };
}
