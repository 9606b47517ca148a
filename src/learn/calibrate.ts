/** The slope and intercept with which the logistic function of `outputs` best predicts `targets` (Platt, 1999). */
export function calibrate(
  outputs: ArrayLike<number>,
  targets: ArrayLike<number>,
): { slope: number; intercept: number } {
  let slope = 0;
  let intercept = 0;
  // A little of each target is given to the other side, or outputs that separate them would get an endless slope.
  const doubt = 2 / (outputs.length + 4);
  for (let step = 0; step < 30; step++) {
    let [bySlope, byIntercept, xx, x1, ones] = [0, 0, 1e-6, 0, 1e-6];
    for (let at = 0; at < outputs.length; at++) {
      const x = outputs[at];
      const chance = 1 / (1 + Math.exp(-slope * x - intercept));
      const error = chance - (doubt + (1 - 2 * doubt) * targets[at]);
      const weight = chance * (1 - chance);
      bySlope += error * x;
      byIntercept += error;
      xx += weight * x * x;
      x1 += weight * x;
      ones += weight;
    }
    const determinant = xx * ones - x1 * x1;
    slope -= (ones * bySlope - x1 * byIntercept) / determinant;
    intercept -= (xx * byIntercept - x1 * bySlope) / determinant;
  }
  return { slope, intercept };
}
