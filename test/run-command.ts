import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

export const CLI = join(import.meta.dirname, "../dist/cli.js");

/** Runs the built command to its end. */
export function baitmeter(words, options = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...words], {
    encoding: "utf8",
    maxBuffer: 1 << 28,
    ...options,
  });
  return { status, stdout, stderr };
}

/** A folder that is removed after the test file. Call it at the file's top level. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "baitmeter-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
