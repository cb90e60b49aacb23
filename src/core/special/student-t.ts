import betainc from '@stdlib/math-base-special-betainc';

/** The chance that Student's t lies further from 0 than `t`, on either side. Accurate far into the tails. */
export function studentTwoSided(t: number, df: number): number {
  const square = t * t;
  // Each form takes the argument that is far from 1, and so keeps its digits.
  return square < df
    ? betainc(square / (df + square), 0.5, df / 2, true, true)
    : betainc(df / (df + square), df / 2, 0.5, true, false);
}
