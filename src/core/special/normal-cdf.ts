import erfc from '@stdlib/math-base-special-erfc';

/** The standard normal distribution function, accurate far into the lower tail. */
export function normalCdf(z: number): number {
  return 0.5 * erfc(-z * Math.SQRT1_2);
}
