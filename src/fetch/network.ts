import { unescape as percentDecode } from "node:querystring";
import { fetch, type Response } from "undici";
import manifest from "../../package.json" with { type: "json" };
import { messageOf } from "../error.ts";
import { type AddressRule, dispatchers } from "./dispatchers.ts";
import { FetchError, withoutPassword } from "./fetch-error.ts";
import { takingTurns } from "./turns.ts";

/** `seconds` covers one address with its redirects and its whole body; `bytes` counts the body unpacked. */
export const NETWORK_LIMITS = { seconds: 15, bytes: 32 * 1024 * 1024, redirects: 8, requestsAHost: 4 };

export type NetworkOptions = AddressRule & Partial<typeof NETWORK_LIMITS>;

export interface Fetched {
  /** The address after redirects. */
  url: string;
  /** A success, or 304 for a conditional request. Any other status is a `FetchError`. */
  status: number;
  headers: { get(name: string): string | null };
  bytes: Uint8Array;
}

/** The one way to the network. */
export interface Network {
  /** @throws {FetchError} */
  get(address: string, headers?: Record<string, string>): Promise<Fetched>;
  close(): Promise<void>;
}

const REDIRECTS = new Set([301, 302, 303, 307, 308]);

const CAUSES: Record<string, string> = {
  ENOTFOUND: "no host has that name",
  EAI_AGAIN: "its host's name could not be looked up",
  ECONNREFUSED: "the connection was refused",
  ECONNRESET: "the connection was cut",
  UND_ERR_SOCKET: "the connection was cut",
};

function webAddress(address: string, base?: URL): URL {
  const url = URL.canParse(address, base?.href) ? new URL(address, base) : undefined;
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  throw new FetchError(
    "address",
    base?.href ?? address,
    `it ${base ? "redirects to what " : ""}is not an http or https address`,
  );
}

async function bodyOf(response: Response, limit: number): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const part of response.body ?? []) {
    size += part.length;
    if (size > limit)
      throw new FetchError("size", response.url, `its answer is over the limit of ${limit / 2 ** 20} MB`);
    parts.push(part);
  }
  return new Uint8Array(Buffer.concat(parts));
}

export function openNetwork(options: NetworkOptions = {}): Network {
  const { seconds = NETWORK_LIMITS.seconds, bytes = NETWORK_LIMITS.bytes } = options;
  const { redirects = NETWORK_LIMITS.redirects, requestsAHost = NETWORK_LIMITS.requestsAHost } = options;
  const connections = dispatchers(options);
  const inTurn = takingTurns(requestsAHost);

  async function ask(url: URL, extra: Record<string, string>, signal: AbortSignal): Promise<Fetched | URL> {
    const headers: Record<string, string> = { "user-agent": `baitmeter/${manifest.version}`, ...extra };
    if (url.username || url.password) {
      headers.authorization = `Basic ${Buffer.from(percentDecode(`${url.username}:${url.password}`)).toString("base64")}`;
    }
    const address = withoutPassword(url.href);
    // Redirects are followed here, so that each new address meets the same rule and the same limits.
    const response = await fetch(address, { headers, signal, redirect: "manual", dispatcher: connections.choose(url) });
    const { status, statusText } = response;
    if (response.ok || status === 304)
      return { url: address, status, headers: response.headers, bytes: await bodyOf(response, bytes) };
    await response.body?.cancel();
    const location = REDIRECTS.has(status) && response.headers.get("location");
    if (location) return webAddress(location, url);
    throw new FetchError("status", address, `the server answered ${status} ${statusText}`.trim(), status);
  }

  async function follow(address: string, headers: Record<string, string>): Promise<Fetched> {
    let url = webAddress(address);
    let left = seconds * 1000;
    for (let hops = 0; hops <= redirects; hops++) {
      // Waiting for a turn does not count against the time.
      const answer = await inTurn(url.host, () => {
        const started = performance.now();
        return ask(url, headers, AbortSignal.timeout(Math.max(1, Math.ceil(left)))).finally(() => {
          left -= performance.now() - started;
        });
      });
      if (!(answer instanceof URL)) return answer;
      url = answer;
    }
    throw new FetchError("redirects", address, `it redirects more than ${redirects} times`);
  }

  return {
    get: (address, headers = {}) =>
      follow(address, headers).catch((error) => {
        const cause = error.cause ?? error;
        if (cause instanceof FetchError) throw new FetchError(cause.fault, address, cause.detail, cause.status);
        if (error.name === "TimeoutError")
          throw new FetchError("time", address, `it took over the limit of ${seconds} seconds`);
        throw new FetchError("connection", address, CAUSES[cause.code] ?? messageOf(cause).trim());
      }),
    close: async () => void (await connections.close()),
  };
}
