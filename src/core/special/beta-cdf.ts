import betainc from '@stdlib/math-base-special-betainc';

/** The beta distribution function: the regularised incomplete beta function. */
export function betaCdf(x: number, a: number, b: number): number {
  return betainc(x, a, b);
}

/** The two-sided p-value of Student's t. */
export function studentPValue(t: number, df: number): number {
  // Each form keeps its digits where the other would round its argument to 1.
  return t * t < 1 ? 1 - betaCdf((t * t) / (df + t * t), 0.5, df / 2) : betaCdf(df / (df + t * t), df / 2, 0.5);
}
