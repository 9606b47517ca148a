import { type ChildProcess, spawn } from "node:child_process";

export interface Served {
  url: string;
  child: ChildProcess;
  /** Sends SIGTERM, and gives the exit status and all that was logged. */
  stop(): Promise<{ status: number | null; log: string }>;
}

/** Runs Node with these words, and waits until it logs the address that it listens on. */
export function listening(words: readonly string[], env: NodeJS.ProcessEnv = {}): Promise<Served> {
  const child = spawn(process.execPath, words, {
    stdio: ["ignore", "inherit", "pipe"],
    env: { ...process.env, BAITMETER_TOKEN: undefined, ...env },
  });
  let log = "";
  const ended = new Promise<number | null>((resolve) => child.on("close", resolve));
  const stop = async () => {
    if (!child.killed) child.kill("SIGTERM");
    return { status: await ended, log };
  };
  return new Promise((resolve, reject) => {
    child.stderr.setEncoding("utf8").on("data", (text) => {
      log += text;
      const url = /^Listening on (\S+)\s/m.exec(log)?.[1];
      if (url) resolve({ url, child, stop });
    });
    ended.then((status) => reject(new Error(`It exited with ${status}: ${log}`)));
  });
}

/** Starts the built `baitmeter serve` on a free port. The caller stops it. */
export const serve = (words: readonly string[] = [], env?: NodeJS.ProcessEnv): Promise<Served> =>
  listening(["dist/cli.js", "serve", "--port", "0", ...words], env);

export function postJson(url: string, body: unknown, init: RequestInit = {}): Promise<Response> {
  const headers = { "content-type": "application/json", ...init.headers };
  return fetch(`${url}/v1/score`, { method: "POST", body: JSON.stringify(body), ...init, headers });
}
