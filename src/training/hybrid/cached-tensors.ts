import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { rename } from "node:fs/promises";
import { join } from "node:path";
import { encodeSafetensors, type Tensors } from "../../learn/safetensors.ts";
import { readTensors } from "../../neural/read-tensors.ts";
import { keyOf } from "../../neural/train-network.ts";
import { cacheFolder } from "../../system/cache-folder.ts";
import { writeWhole } from "../../system/write-whole.ts";

/** Raise it with any change to how a cached thing is made. */
const CACHE_RULES = 1;

/** What `make` returned the last time that it was given the same `identity` (JSON values or typed arrays). */
export async function cachedTensors(
  folder: string,
  identity: readonly unknown[],
  make: () => Tensors | Promise<Tensors>,
): Promise<Tensors> {
  const path = join(cacheFolder(folder), `${keyOf([CACHE_RULES, ...identity])}.safetensors`);
  if (existsSync(path)) return (await readTensors(path)).tensors;
  const tensors = await make();
  // Two runs on the same data may get here together, so each writes a file of its own.
  const own = `${path}.${randomUUID()}`;
  await writeWhole(own, encodeSafetensors(tensors));
  await rename(own, path);
  return tensors;
}
