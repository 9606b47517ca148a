import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { BaitmeterError } from "../error.ts";
import { Refusal } from "./refusal.ts";

export interface AccessOptions {
  host: string;
  token?: string;
  /** The address that clients use, behind a proxy. */
  publicUrl?: string;
}

const LOOPBACK = /^(?:(?:[a-z\d-]+\.)*localhost\.?|127(?:\.\d{1,3}){3}|\[::1\])(?::\d+)?$/i;

const digest = (text: string) => createHash("sha256").update(text).digest();

/** The token that a header offers. Feed readers put it in the password, or else in the user's name. */
function offered(authorization = ""): string {
  const [, scheme = "", value = ""] = /^(\w+) +(.*)$/.exec(authorization) ?? [];
  if (scheme.toLowerCase() === "bearer") return value;
  if (scheme.toLowerCase() !== "basic") return "";
  const [user, ...password] = Buffer.from(value, "base64").toString().split(":");
  return password.join(":") || user;
}

function checkToken({ host, token, publicUrl }: AccessOptions): void {
  if (token && !/^[!-~]+$/.test(token)) throw new BaitmeterError("The token must be ASCII, with no spaces.");
  const names = [host === "::1" ? "[::1]" : host, ...(publicUrl ? [new URL(publicUrl).host] : [])];
  const open = names.find((name) => !LOOPBACK.test(name));
  if (token || open === undefined) return;
  throw new BaitmeterError(
    `Other machines could reach the service at ${open || "every address"}, so it needs a token: set BAITMETER_TOKEN to a long random string.`,
  );
}

/** Who may use the service. It throws at once if the options would open it to other machines without a token. */
export function accessRule(options: AccessOptions): (headers: IncomingHttpHeaders) => Refusal | undefined {
  checkToken(options);
  if (!options.token) {
    // Any web page can reach loopback by pointing a name of its own there, but it cannot change that name in Host.
    return ({ host = "" }) =>
      LOOPBACK.test(host)
        ? undefined
        : new Refusal(403, "The Host header is not this machine's: use localhost, or give the service a token.");
  }
  const wanted = digest(options.token);
  // Browsers and feed readers send a password only after a Basic challenge.
  const challenge = { "www-authenticate": 'Basic realm="Baitmeter"' };
  return ({ authorization }) =>
    timingSafeEqual(digest(offered(authorization)), wanted)
      ? undefined
      : new Refusal(401, "This service needs its token, as a Bearer token or as the password in Basic.", challenge);
}
