import { gathering } from "../batch/gather.ts";
import { startPool } from "../batch/pool.ts";
import { BaitmeterError } from "../error.ts";
import { openJudge } from "../judge/open-judge.ts";
import type { Kind } from "../models/model-file.ts";
import { isNeural } from "../models/open-scorer.ts";
import { readModel } from "../models/read-model.ts";
import { type Lane, openLane } from "./lane.ts";
import { fillOrders, type Order, totalCost } from "./order.ts";

export interface ServedModel extends Lane {
  readonly id: string;
  close(): Promise<void>;
}

/** The models of a service, each loaded on its first use. */
export interface Models {
  /** A bundled model, or else the service's own. */
  get(name?: string | null): Promise<ServedModel>;
  loaded(): Iterable<ServedModel>;
  close(): Promise<void>;
}

export interface ModelsOptions {
  model: string;
  threads: number;
  maxWait: number;
}

/** Headlines in a batch, and a cautious guess at how many one slot judges in a second. */
const PACES: Record<Kind, { batch: number; rate: number }> = {
  fast: { batch: 1024, rate: 25_000 },
  linear: { batch: 256, rate: 5000 },
  encoder: { batch: 24, rate: 150 },
  hybrid: { batch: 24, rate: 150 },
};

/** `fast` judges this many headlines in about the time that a trip to a worker takes. */
const JUDGED_HERE = 48;

async function openModel(source: string, { threads, maxWait }: ModelsOptions): Promise<ServedModel> {
  const file = await readModel(source);
  // If the runtime has to fall back, this thread says so once, and not each worker.
  if (isNeural(file.kind)) await (await import("../neural/runtime.ts")).loadRuntime();
  const here = file.kind === "fast" ? await openJudge(file, { threads: 1 }) : undefined;
  // `fast` finishes a batch so soon that its workers would often be waiting for the next.
  const ahead = here ? 2 : 1;
  const pool = await startPool<Order[]>("server-worker", file, { least: here ? 0 : 1, most: threads, ahead });
  // A model that cannot be opened must fail now, not at each request.
  if (!here) {
    await pool.run([{ entries: ["ready"], threshold: 0, explain: false }]).catch(async (error) => {
      await pool.destroy();
      throw error;
    });
  }
  const lane = openLane({ ...PACES[file.kind], fill: (orders) => pool.run(orders), slots: threads * ahead, maxWait });
  const gathered = here && gathering((orders: Order[]) => fillOrders(here, orders));
  return {
    id: file.id,
    backlog: lane.backlog,
    judge(order, wanted) {
      if (!here || !gathered || totalCost(order) > JUDGED_HERE) return lane.judge(order, wanted);
      return order.explain ? fillOrders(here, [order]) : gathered(order).then((part) => [part]);
    },
    close: pool.close,
  };
}

export function openModels(options: ModelsOptions): Models {
  const opening = new Map<string, Promise<ServedModel>>();
  const loaded = new Set<ServedModel>();
  let closed = false;
  return {
    get(name) {
      const source = name ?? options.model;
      let model = opening.get(source);
      if (model) return model;
      if (closed) throw new BaitmeterError("The service has stopped.");
      model = openModel(source, options);
      opening.set(source, model);
      model.then(
        (ready) => loaded.add(ready),
        () => opening.delete(source),
      );
      return model;
    },
    loaded: () => loaded,
    async close() {
      closed = true;
      await Promise.allSettled([...opening.values()].map(async (model) => (await model).close()));
    },
  };
}
