import { InvalidArgumentError } from "commander";

/** A parser for an option's value, which refuses it with `wanted` unless it is a number that fits. */
function numberThat(wanted: string, fits: (value: number) => boolean): (text: string) => number {
  return (text) => {
    const value = text.trim() ? Number(text) : Number.NaN;
    if (!Number.isFinite(value) || !fits(value)) throw new InvalidArgumentError(`It must be ${wanted}.`);
    return value;
  };
}

export const fraction = numberThat("a number from 0 to 1", (value) => value >= 0 && value <= 1);
export const belowOne = numberThat("a number from 0 to below 1", (value) => value >= 0 && value < 1);
export const positiveNumber = numberThat("a number above 0", (value) => value > 0);
export const wholeNumber = numberThat("a whole number from 0", (value) => Number.isInteger(value) && value >= 0);
export const countingNumber = numberThat("a whole number from 1", (value) => Number.isInteger(value) && value >= 1);
