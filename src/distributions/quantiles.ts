import { logGamma } from '../core/special/log-gamma.js';
import { normalQuantile } from '../core/special/normal-quantile.js';
import { type Family, type FamilyParams, type Formulas, type Law, lowerEnd } from './families.js';
import { gammaLogKernel, gammaLogTail } from './gamma-tail.js';
import { refinePositive } from './newton.js';

const deviations = (p: number, upper: boolean): number => (upper ? -1 : 1) * normalQuantile(p);
const hazard = (p: number, upper: boolean): number => (upper ? -Math.log(p) : -Math.log1p(-p));

// The log of either tail is concave in ln x, so Newton's method converges from any start.
function gammaQuantile({ shape, scale }: FamilyParams['gamma'], p: number, upper: boolean): number {
  if (p > 0.5) return gammaQuantile({ shape, scale }, 1 - p, !upper);
  // The first term of the lower tail's series gives a lower bound, which near 0 is the answer.
  const logLeast = (logGamma(shape + 1) - hazard(p, !upper)) / shape;
  if (logLeast < -40) return Math.exp(logLeast + Math.log(scale));
  const wilsonHilferty = shape * (1 - 1 / (9 * shape) + deviations(p, upper) / (3 * Math.sqrt(shape))) ** 3;
  const unit = { shape, scale: 1 };
  const stepAt = (x: number): number => {
    const logTail = gammaLogTail(unit, x, upper);
    const step = (upper ? -1 : 1) * (Math.log(p) - logTail) * Math.exp(logTail - gammaLogKernel(unit, x));
    return Math.min(2, step);
  };
  return scale * refinePositive(Math.max(Math.exp(logLeast), wilsonHilferty), stepAt, 1e-10);
}

const QUANTILES: Formulas<[p: number, upper: boolean]> = {
  normal: ({ mean, sd }, p, upper) => mean + sd * deviations(p, upper),
  exponential: ({ rate }, p, upper) => hazard(p, upper) / rate,
  weibull: ({ shape, scale }, p, upper) => scale * hazard(p, upper) ** (1 / shape),
  pareto: ({ shape, min }, p, upper) => min * Math.exp(hazard(p, upper) / shape),
  gamma: gammaQuantile,
  lognormal: ({ meanlog, sdlog }, p, upper) => Math.exp(meanlog + sdlog * deviations(p, upper)),
};

/** The value with a mass of p below it, or with `upper` above it. */
export function quantileAt<Name extends Family>(law: Law<Name>, p: number, upper = false): number {
  if (p === 0 || p === 1) return (p === 0) === upper ? Infinity : lowerEnd(law as Law);
  return Number.isNaN(p) ? NaN : QUANTILES[law.family](law.params, p, upper);
}
