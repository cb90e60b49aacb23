import type { Law } from './families.js';
import { logComplement } from './logs.js';
import { quantileAt } from './quantiles.js';
import { logTail } from './tails.js';

/** Distances between a sample and its fit; smaller is better. Tables of their p-values do not hold for fitted parameters. */
export interface Goodness {
  /** Kolmogorov-Smirnov. */
  readonly ks: number;
  /** Anderson-Darling. It is Infinity if a value lies on the end of the support, as a Pareto's least always does. */
  readonly ad: number;
  /** Cramér-von Mises. */
  readonly cvm: number;
}

/** The points of a Q-Q plot, in rising order. */
export interface QqPoints {
  readonly theoretical: Float64Array;
  readonly observed: Float64Array;
}

/** The three distances of sorted values from a law. */
export function goodnessOf(law: Law, sorted: Float64Array): Goodness {
  const count = sorted.length;
  let ks = 0;
  let ad = 0;
  let cvm = 1 / (12 * count);
  for (let i = 0; i < count; i++) {
    const logBelow = logTail(law, sorted[i]);
    const logAbove = logBelow < -1e-300 ? logComplement(logBelow) : logTail(law, sorted[i], true);
    const expected = (i + 0.5) / count;
    const miss = Math.exp(logBelow) - expected;
    ks = Math.max(ks, Math.abs(miss) + 0.5 / count);
    ad -= 1 + 2 * (expected * logBelow + (1 - expected) * logAbove);
    cvm += miss * miss;
  }
  return { ks, ad, cvm };
}

/** At most `size` sorted values, evenly spaced in rank, against the law's quantiles at R's `ppoints`. */
export function qqPoints(law: Law, sorted: Float64Array, size: number): QqPoints {
  const count = sorted.length;
  const offset = count > 10 ? 1 / 2 : 3 / 8;
  const ranks = new Float64Array(Math.min(size, count)).map((_, i) =>
    size < count ? Math.round((i * (count - 1)) / (size - 1)) : i,
  );
  return {
    theoretical: ranks.map((rank) => quantileAt(law, (rank + 1 - offset) / (count + 1 - 2 * offset))),
    observed: ranks.map((rank) => sorted[rank]),
  };
}
