import { withoutPassword } from "../../fetch/fetch-error.ts";
import type { Network, NetworkOptions } from "../../fetch/network.ts";
import { blobSource, type Source } from "../source.ts";
import { gunzipped } from "./file-source.ts";

export const isAddress = (path: string): boolean => /^https?:\/\//i.test(path);

/** A network whose code is loaded only if something is fetched. */
export function lazyNetwork(options: NetworkOptions = {}): Network {
  let network: Promise<Network> | undefined;
  return {
    async get(address, headers) {
      network ??= import("../../fetch/network.ts").then(({ openNetwork }) => openNetwork(options));
      return (await network).get(address, headers);
    },
    close: async () => (await network)?.close(),
  };
}

/** What is at an address, as a source. */
export async function webSource(network: Network, address: string): Promise<Source> {
  const { url, headers, bytes } = await network.get(address);
  const contentType = headers.get("content-type") ?? undefined;
  return gunzipped({ ...blobSource(withoutPassword(address), bytes), url, contentType });
}
