import { execFileSync } from "node:child_process";

/** Tests of the command, and worker threads, run the built code. */
export default function setup() {
  execFileSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" });
}
