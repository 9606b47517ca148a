import { InvalidArgumentError } from "commander";
import { isAddress } from "../formats/node/web-source.ts";

/** A parser for an option whose value is an http or https address. */
export function webAddress(text: string): string {
  if (isAddress(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError("It must be an http or https address, such as http://localhost:8080.");
}
