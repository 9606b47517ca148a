import { mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

/** A folder for what can be made again (checkpoints, downloads, features), created on first use. */
export function cacheFolder(...parts: string[]): string {
  const { BAITMETER_CACHE, XDG_CACHE_HOME } = process.env;
  const folder = join(BAITMETER_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "baitmeter"), ...parts);
  mkdirSync(folder, { recursive: true });
  return folder;
}
