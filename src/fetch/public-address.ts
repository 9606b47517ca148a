import ipaddr from "ipaddr.js";

/** All of IPv6 that has been handed out for the open internet. */
const GLOBAL_V6 = ipaddr.IPv6.parseCIDR("2000::/3");

/**
 * Whether an IP address is on the open internet. Loopback, private, link-local, multicast and reserved addresses are
 * not, and nor are the IPv6 forms that can carry one of those inside them.
 */
export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.process(address);
  return parsed.range() === "unicast" && (parsed.kind() === "ipv4" || parsed.match(GLOBAL_V6));
}
