/** A figure with its 95% interval. Any of the numbers is NaN where it is undefined, and `method` then says why. */
export interface Estimate {
  readonly estimate: number;
  readonly lower: number;
  readonly upper: number;
  /** How the interval was made. */
  readonly method: string;
}

/** The normal quantile of a two-sided 95% interval. */
export const Z_95 = 1.959963984540054;

/** A figure that cannot be worked out, with the reason. */
export function undefinedEstimate(reason: string): Estimate {
  return { estimate: NaN, lower: NaN, upper: NaN, method: `undefined: ${reason}` };
}

/** Wilson's score interval for a share of `count` trials. The count need not be whole. */
export function wilsonLimits(share: number, count: number, z = Z_95): { lower: number; upper: number } {
  const shrinkage = (z * z) / count;
  const center = (share + shrinkage / 2) / (1 + shrinkage);
  const reach = Math.sqrt(shrinkage * share * (1 - share) + (shrinkage * shrinkage) / 4) / (1 + shrinkage);
  return { lower: share === 0 ? 0 : center - reach, upper: share === 1 ? 1 : center + reach };
}

/** The normal interval of a figure with a known variance, cut off at the least and greatest values it can have. */
export function normalEstimate(
  estimate: number,
  variance: number,
  method: string,
  [least, greatest]: readonly [number, number] = [-Infinity, Infinity],
): Estimate {
  if (Number.isNaN(variance)) return { ...undefinedEstimate('too few rows for an interval'), estimate };
  const reach = Z_95 * Math.sqrt(variance);
  return { estimate, lower: Math.max(least, estimate - reach), upper: Math.min(greatest, estimate + reach), method };
}
