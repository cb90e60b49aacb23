import psiSlope from '@stdlib/math-base-special-trigamma';

/** The second derivative of ln Γ(x). */
export function trigamma(x: number): number {
  return psiSlope(x);
}
