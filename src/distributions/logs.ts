/** ln √(2π). */
export const LOG_ROOT_TWO_PI = 0.9189385332046728;

/** ln(a / b) of positive numbers, right where they are close and where the ratio leaves the range of doubles. */
export function logRatio(a: number, b: number): number {
  const ratio = a / b;
  if (ratio > 0.5 && ratio < 2) return Math.log1p((a - b) / b);
  return ratio > 1e-300 && ratio < 1e300 ? Math.log(ratio) : Math.log(a) - Math.log(b);
}

/** ln(1 - p) from ln p, right at both ends (Mächler 2012). */
export function logComplement(logP: number): number {
  return logP > -Math.LN2 ? Math.log(-Math.expm1(logP)) : Math.log1p(-Math.exp(logP));
}
