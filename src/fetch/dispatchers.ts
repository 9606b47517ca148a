import { lookup } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import { Agent, type Dispatcher, EnvHttpProxyAgent } from "undici";
import { FetchError } from "./fetch-error.ts";
import { isPublicAddress } from "./public-address.ts";

export interface AddressRule {
  /** Refuse every address that is not on the open internet. A service that fetches for others needs this. */
  refusePrivate?: boolean;
  /** Hosts that may be private all the same, as `name` or `name:port`. */
  allowHosts?: readonly string[];
}

const refusal = (host: string) => new FetchError("private", host, "it is a private address, which is not allowed");

/** The addresses that are checked are the ones that are connected to, so a name cannot change its answer in between. */
const publicLookup: LookupFunction = (host, options, callback) => {
  lookup(host, { ...options, all: true }, (error, found) => {
    if (error || !found.every(({ address }) => isPublicAddress(address))) callback(error ?? refusal(host), []);
    else if (options.all) callback(null, found);
    else callback(null, found[0].address, found[0].family);
  });
};

/** Chooses the connections for each request, or throws if its address is refused. */
export function dispatchers({ refusePrivate, allowHosts = [] }: AddressRule) {
  const allowed = new Set(allowHosts.map((host) => host.toLowerCase()));
  // A proxy would look names up itself, out of the rule's sight, so only unguarded requests go through one.
  const open = refusePrivate ? new Agent() : new EnvHttpProxyAgent();
  const guarded = new Agent({ connect: { lookup: publicLookup } });
  return {
    choose({ hostname, port, protocol }: URL): Dispatcher {
      const withPort = `${hostname}:${port || (protocol === "https:" ? 443 : 80)}`;
      if (!refusePrivate || allowed.has(hostname) || allowed.has(withPort)) return open;
      // An address written as numbers is never looked up.
      const literal = hostname.replace(/^\[|\]$/g, "");
      if (isIP(literal) && !isPublicAddress(literal)) throw refusal(hostname);
      return guarded;
    },
    close: () => Promise.all([open.destroy(), guarded.destroy()]),
  };
}
