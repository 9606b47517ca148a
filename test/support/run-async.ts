import { spawn } from "node:child_process";
import { CLI } from "../run-command.ts";

/** Starts the built command without blocking this process, which may be serving it. `ended` has its status and output. */
export function startCommand(words, options = {}) {
  const child = spawn(process.execPath, [CLI, ...words], options);
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  const ended = new Promise((resolve) => child.on("close", (status) => resolve({ status, ...output })));
  return { child, output, ended };
}

export const jsonLines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
