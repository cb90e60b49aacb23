import { type Family, type FamilyParams, type Formulas, type Law, lowerEnd } from './families.js';
import { gammaLogKernel } from './gamma-tail.js';
import { LOG_ROOT_TWO_PI, logRatio } from './logs.js';

function normalLogDensity(x: number, mean: number, sd: number): number {
  return -(((x - mean) / sd) ** 2) / 2 - LOG_ROOT_TWO_PI - Math.log(sd);
}

// Near 0 the Weibull and the gamma density both go as x^(shape - 1).
function atZero({ shape, scale }: FamilyParams['gamma']): number {
  return shape === 1 ? -Math.log(scale) : (1 - shape) * Infinity;
}

const LOG_DENSITIES: Formulas<[x: number]> = {
  normal: ({ mean, sd }, x) => normalLogDensity(x, mean, sd),
  exponential: ({ rate }, x) => Math.log(rate) - rate * x,
  weibull(params, x) {
    if (x === 0) return atZero(params);
    const logHazard = params.shape * logRatio(x, params.scale);
    return logRatio(params.shape, x) + logHazard - Math.exp(logHazard);
  },
  pareto: ({ shape, min }, x) => logRatio(shape, x) - shape * logRatio(x, min),
  gamma: (params, x) => (x === 0 ? atZero(params) : gammaLogKernel(params, x) - Math.log(x)),
  lognormal: ({ meanlog, sdlog }, x) =>
    x === 0 ? -Infinity : normalLogDensity(Math.log(x), meanlog, sdlog) - Math.log(x),
};

/** The log of the density at x. */
export function logDensity<Name extends Family>(law: Law<Name>, x: number): number {
  return x < lowerEnd(law as Law) || x === Infinity ? -Infinity : LOG_DENSITIES[law.family](law.params, x);
}
