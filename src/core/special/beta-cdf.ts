import betainc from '@stdlib/math-base-special-betainc';

/** The beta distribution function: the regularised incomplete beta function. */
export function betaCdf(x: number, a: number, b: number): number {
  return betainc(x, a, b);
}

/** The upper tail of the F distribution. */
export function fPValue(f: number, numeratorDf: number, df: number): number {
  const ratio = numeratorDf * f;
  // Each form keeps its digits where the other would round its argument to 1.
  return f < 1
    ? 1 - betaCdf(ratio / (df + ratio), numeratorDf / 2, df / 2)
    : betaCdf(df / (df + ratio), df / 2, numeratorDf / 2);
}

/** The two-sided p-value of Student's t. */
export function studentPValue(t: number, df: number): number {
  return fPValue(t * t, 1, df);
}
