import { execFile } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Network } from "../src/fetch/network.ts";
import { DEFAULT_MAX_WAIT } from "../src/server/limits.ts";
import { startService } from "../src/server/service.ts";
import type { Benchmark } from "./harness.ts";

const execute = promisify(execFile);

/** Prints what feedparser makes of a feed and of its labelled copy. */
const COMPARE = `
import feedparser, json, sys
given, labelled = (feedparser.parse(path) for path in sys.argv[1:])
keys = ["id", "link", "published", "updated", "enclosures"]
facts = lambda feed: [feed.encoding, feed.version, bool(feed.bozo), [[entry.get(key) for key in keys] for entry in feed.entries]]
tagged = sum(any(tag.term == "clickbait" for tag in entry.get("tags", [])) for entry in labelled.entries)
marked = sum(entry.get("title", "").startswith("[Clickbait] ") for entry in labelled.entries)
print(json.dumps([len(given.entries), tagged, marked, "yes" if facts(given) == facts(labelled) else "NO"]))`;

/** Checks the service against Python's feedparser and Schemathesis, which `--python` must have. */
export const run: Benchmark = async ({ data, python, scratch }) => {
  const folder = join(data, "feeds");
  const names = readdirSync(folder);
  // Schemathesis invents addresses, so every one is answered from the data folder and none reaches the network.
  const network: Network = {
    async get(address) {
      const name = names.find((one) => address.endsWith(`/${one}`)) ?? names[0];
      return {
        url: new URL(address).href,
        status: 200,
        headers: new Headers(),
        bytes: readFileSync(join(folder, name)),
      };
    },
    async close() {},
  };
  const settings = { model: "fast", threshold: 0.5, threads: 1, maxWait: DEFAULT_MAX_WAIT };
  const { url, close } = await startService({ ...settings, host: "127.0.0.1", port: 0, network, log: console.error });
  try {
    const rows = [];
    for (const name of names) {
      const labelled = await fetch(`${url}/v1/feed?threshold=0&url=http://feeds.test/${name}`);
      writeFileSync(join(scratch, name), new Uint8Array(await labelled.arrayBuffer()));
      const { stdout } = await execute(python, [
        "-W",
        "ignore",
        "-c",
        COMPARE,
        join(folder, name),
        join(scratch, name),
      ]);
      rows.push([name, ...JSON.parse(stdout)]);
    }
    const words = ["-c", "from schemathesis.cli import schemathesis; schemathesis()", "run", `${url}/openapi.json`];
    const { stdout } = await execute(python, [...words, "--checks", "all", "--seed", "1"], { cwd: scratch }).catch(
      (failed) => failed,
    );
    const columns = ["feed", "items", "categorised", "marked", "same ids, dates, enclosures, encoding"];
    return [{ title: "conformance", columns, rows, note: `Labelled at a threshold of 0.\n\n${stdout}` }];
  } finally {
    await close();
  }
};
