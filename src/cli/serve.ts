import { Command, InvalidArgumentError, Option } from "commander";
import { withoutPassword } from "../fetch/fetch-error.ts";
import { serviceBase } from "../formats/clean-feed/feed-address.ts";
import { DEFAULT_MAX_WAIT } from "../server/limits.ts";
import { type ModelOptions, withModelOptions } from "./model-options.ts";
import { positiveNumber, wholeNumber } from "./numbers.ts";
import { webAddress } from "./web-address.ts";

interface Flags extends ModelOptions {
  port: number;
  host: string;
  token?: string;
  publicUrl?: string;
  allowHost?: string[];
  maxWait: number;
  logRequests?: boolean;
}

function portNumber(text: string): number {
  if (wholeNumber(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("It must be at most 65535.");
}

/** A host as addresses spell it, with its port if it was given one. */
function addHost(text: string, hosts: string[] = []): string[] {
  if (/[/@?#*,\s]/.test(text) || !URL.canParse(`http://${text}`)) {
    throw new InvalidArgumentError("It must be one host, such as feeds.lan or 192.168.1.5:8000.");
  }
  return [...hosts, new URL(`http://${text}`).hostname + (/:\d+$/.exec(text)?.[0] ?? "")];
}

async function serve(flags: Flags): Promise<void> {
  const { startService } = await import("../server/service.ts");
  const service = await startService({
    ...flags,
    allowHosts: flags.allowHost,
    publicUrl: flags.publicUrl && withoutPassword(serviceBase(flags.publicUrl)),
    log: (event) => process.stderr.write(`${JSON.stringify({ time: new Date(), ...event })}\n`),
  });
  // Once the listeners are gone, a second signal ends the process at once.
  const signalled = new Promise<void>((resolve) => {
    const stop = () => {
      process.off("SIGTERM", stop).off("SIGINT", stop);
      resolve();
    };
    process.on("SIGTERM", stop).on("SIGINT", stop);
  });
  process.stderr.write(`Listening on ${service.url} (the studio is at /, and the API's routes in /openapi.json).\n`);
  await signalled;
  const closed = service.close();
  process.stderr.write("Stopping, once the requests in flight are answered.\n");
  await closed;
}

export function command(): Command {
  return withModelOptions(new Command("serve"))
    .description("serve the API, the headline studio and clean feeds")
    .option("-p, --port <n>", "the port to listen on; 0 takes any free one", portNumber, 8080)
    .option("--host <address>", "the address to listen on; any but loopback needs a token", "127.0.0.1")
    .addOption(new Option("--token <token>", "what clients must send, as Bearer or Basic").env("BAITMETER_TOKEN"))
    .option("--public-url <url>", "the address that clients use, behind a proxy", webAddress)
    .option("--allow-host <host[:port]>", "a private host whose feeds may be fetched (repeat it for several)", addHost)
    .option("--max-wait <seconds>", "refuse a request that would queue for longer", positiveNumber, DEFAULT_MAX_WAIT)
    .option("--log-requests", "log each request's route, status and time")
    .action(serve);
}
