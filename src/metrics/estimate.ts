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
  const pull = (z * z) / count;
  const center = (share + pull / 2) / (1 + pull);
  const reach = Math.sqrt(pull * share * (1 - share) + (pull * pull) / 4) / (1 + pull);
  return { lower: share === 0 ? 0 : center - reach, upper: share === 1 ? 1 : center + reach };
}
