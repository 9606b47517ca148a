import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { encodeSafetensors, type Tensors } from "../learn/safetensors.ts";
import { cacheFolder } from "../system/cache-folder.ts";
import { writeWhole } from "../system/write-whole.ts";
import { readTensors } from "./read-tensors.ts";

/** All that a run needs to go on as if it had never stopped. */
export interface Checkpoint {
  /** How many steps are done. */
  step: number;
  /** The tuning error at each measurement so far. */
  errors: number[];
  learnt: Tensors;
  state: Tensors;
  /** The running average of the learnt weights, where one is kept. */
  average: Tensors;
  /** The weights at the least of `errors`. */
  best: Tensors;
}

const GROUPS = ["learnt", "state", "average", "best"] as const;

function pathOf(key: string): string {
  return join(cacheFolder("checkpoints"), `${key}.safetensors`);
}

export function saveCheckpoint(key: string, checkpoint: Checkpoint): Promise<void> {
  const tensors: Tensors = {};
  for (const group of GROUPS) {
    for (const [name, tensor] of Object.entries(checkpoint[group])) tensors[`${group}/${name}`] = tensor;
  }
  const metadata = { step: String(checkpoint.step), errors: checkpoint.errors.join(" ") };
  return writeWhole(pathOf(key), encodeSafetensors(tensors, metadata));
}

export async function loadCheckpoint(key: string): Promise<Checkpoint | undefined> {
  if (!existsSync(pathOf(key))) return undefined;
  const { tensors, metadata } = await readTensors(pathOf(key));
  const errors = metadata.errors.split(" ").filter(Boolean).map(Number);
  const checkpoint: Checkpoint = { step: Number(metadata.step), errors, learnt: {}, state: {}, average: {}, best: {} };
  for (const [path, tensor] of Object.entries(tensors)) {
    const cut = path.indexOf("/");
    checkpoint[path.slice(0, cut) as (typeof GROUPS)[number]][path.slice(cut + 1)] = tensor;
  }
  return checkpoint;
}

export function removeCheckpoint(key: string): Promise<void> {
  return rm(pathOf(key), { force: true });
}
