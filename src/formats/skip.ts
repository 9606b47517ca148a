import { BaitmeterError } from "../error.ts";
import type { InputOptions } from "./options.ts";

/** Reports a record that must be done without, or throws if nobody is listening: no record is lost in silence. */
export function skip(name: string, problem: string, { onSkipped }: InputOptions): void {
  if (!onSkipped) throw new BaitmeterError(`${name}, ${problem}.`);
  onSkipped(`${name}, ${problem}`);
}
