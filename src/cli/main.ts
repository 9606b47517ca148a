#!/usr/bin/env node
import { messageOf } from "../error.ts";

process.stdout.on("error", fail);

/** Ends with one sentence, not a stack trace. */
function fail(error: unknown): never {
  // A reader that has seen enough, such as `head`, closes the pipe.
  if ((error as NodeJS.ErrnoException).code === "EPIPE") process.exit(0);
  console.error(process.env.BAITMETER_DEBUG ? error : `baitmeter: ${messageOf(error)}`);
  process.exit(2);
}

await (await import("./program.ts")).run(process.argv.slice(2)).catch(fail);
