import { BaitmeterError } from "../error.ts";

/** `address`: not http or https. `private`: refused as private. `status`: the server said no. The rest are as named. */
export type FetchFault = "address" | "private" | "status" | "time" | "size" | "redirects" | "connection";

/** Why an address could not be fetched. `detail` is the message without the address. */
export class FetchError extends BaitmeterError {
  readonly fault: FetchFault;
  readonly detail: string;
  readonly status?: number;

  constructor(fault: FetchFault, address: string, detail: string, status?: number) {
    super(`Cannot fetch ${withoutPassword(address)}: ${detail}.`);
    this.fault = fault;
    this.detail = detail;
    this.status = status;
  }
}

/** An address that is safe to print. */
export function withoutPassword(address: string): string {
  return address.replace(/^(\w+:\/\/)[^/?#]*@/, "$1");
}
