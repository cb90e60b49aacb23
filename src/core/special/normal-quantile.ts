import erfcinv from '@stdlib/math-base-special-erfcinv';

/** The standard normal quantile. */
export function normalQuantile(probability: number): number {
  return -Math.SQRT2 * erfcinv(2 * probability);
}
