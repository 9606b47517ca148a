import type { Tensors } from "../learn/safetensors.ts";
import { LEVELS, meanOf } from "../models/encoder/levels.ts";
import { tensorData } from "../models/model-file.ts";

type Shares = readonly (readonly number[])[];

/** The mean squared difference between the scores that two lists of shares give. */
export const scoreError = (found: Shares, wanted: Shares): number =>
  found.reduce((total, shares, at) => total + (meanOf(shares) - meanOf(wanted[at])) ** 2, 0) / found.length;

/** The shares once every logit is multiplied by `scale`, and raised by `tilt` times its level. */
function adjusted(shares: readonly number[], scale: number, tilt: number): number[] {
  const odds = shares.map((share, level) => share ** scale * Math.exp(tilt * LEVELS[level]));
  const total = odds.reduce((sum, value) => sum + value);
  return odds.map((value) => value / total);
}

/** A fine-tuned network is too sure of itself. This scales and tilts its head to fit what it `found` for held-out rows. */
export function calibratedHead(tensors: Tensors, found: Shares, wanted: Shares): Tensors {
  const trial = (scale: number, tilt: number) => {
    const shares = found.map((row) => adjusted(row, scale, tilt));
    return { scale, tilt, error: scoreError(shares, wanted) };
  };
  let best = trial(1, 0);
  for (let step = 1 / 4; step > 1e-3; step /= 2) {
    const { scale, tilt } = best;
    const around = [-step, 0, step].flatMap((a) => [-2 * step, 0, 2 * step].map((b) => trial(scale + a, tilt + b)));
    best = around.reduce((a, b) => (b.error < a.error ? b : a));
  }
  const changed = (name: string, change: (value: number, at: number) => number) => ({
    [name]: { shape: tensors[name].shape, data: tensorData(tensors, name, Float32Array).map(change) },
  });
  return {
    ...changed("head.weight", (weight) => best.scale * weight),
    ...changed("head.bias", (bias, level) => best.scale * bias + best.tilt * LEVELS[level]),
  };
}
