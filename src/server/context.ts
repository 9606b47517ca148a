import type { Network } from "../fetch/network.ts";
import type { HeldBytes } from "./held-bytes.ts";
import type { Metrics } from "./metrics.ts";
import type { Models } from "./models.ts";
import type { Parser } from "./parser.ts";

/** What the routes share. */
export interface Context {
  threshold: number;
  publicUrl?: string;
  models: Models;
  parser: Parser;
  network: Network;
  held: HeldBytes;
  metrics: Metrics;
}
