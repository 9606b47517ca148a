import Piscina from "piscina";
import { poolEntry } from "../batch/pool-entry.ts";
import type { Judge } from "../judge/judge.ts";
import { openJudge } from "../judge/open-judge.ts";
import type { ModelFile } from "../models/model-file.ts";
import { fillOrders, type Order } from "./order.ts";

let opened: Promise<Judge> | undefined;

/** Fills batches of orders with one model. */
export default poolEntry(async (orders: Order[]) => {
  opened ??= openJudge(Piscina.workerData as ModelFile, { threads: 1 });
  return fillOrders(await opened, orders);
});
