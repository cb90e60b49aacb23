import psi from '@stdlib/math-base-special-digamma';

/** The derivative of ln Γ(x). */
export function digamma(x: number): number {
  return psi(x);
}
