import { normalCdf } from '../core/special/normal-cdf.js';
import { LOG_ROOT_TWO_PI } from './logs.js';

/** The log of the standard normal distribution function. */
export function normalLogCdf(z: number): number {
  if (z > 0) return Math.log1p(-normalCdf(-z));
  if (z > -30) return Math.log(normalCdf(z));
  // Here the tail nears underflow, and Laplace's continued fraction has converged in six terms.
  let fraction = -z;
  for (let n = 6; n > 0; n--) fraction = n / fraction - z;
  return (-z * z) / 2 - LOG_ROOT_TWO_PI - Math.log(fraction);
}
