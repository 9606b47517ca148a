import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";

/** An address on loopback where nothing listens yet. */
export async function freeAddress(): Promise<string> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return `redis://127.0.0.1:${port}`;
}

/** Starts a Redis there that saves nothing. The caller kills it. */
export function spawnRedis(url: string, cwd: string, ...words: string[]): ChildProcess {
  const place = ["--bind", "127.0.0.1", "--port", new URL(url).port];
  return spawn("redis-server", [...place, "--save", "", ...words], { cwd, stdio: "ignore" });
}
