const MOST_STEPS = 200;

/**
 * Newton's method on the log of a positive number. `stepAt` gives the change of that log. As convergence is quadratic,
 * a last step shorter than `tolerance` leaves an error of about its square.
 */
export function refinePositive(start: number, stepAt: (value: number) => number, tolerance = 1e-8): number {
  let value = start;
  for (let count = 0; count < MOST_STEPS; count++) {
    const step = stepAt(value);
    value *= Math.exp(step);
    if (!(Math.abs(step) > tolerance) || value === 0) break;
  }
  return value;
}
