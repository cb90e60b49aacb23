// The gamma distribution in logarithms, arranged so that the large terms of a large shape cancel on paper.
// The tails are our own: stdlib's gammainc has no logarithms, and at a shape of 5000 it errs in the second digit.
import { logGamma } from '../core/special/log-gamma.js';
import type { FamilyParams } from './families.js';
import { LOG_ROOT_TWO_PI, logComplement, logRatio } from './logs.js';
import { normalLogCdf } from './normal-tail.js';

/** From this shape on, four terms of Stirling's series are good to 1e-15. */
export const LARGE_SHAPE = 25;

// Near the mean the series and the fraction take about 9 √shape terms. Above this shape an expansion serves there.
const HUGE_SHAPE = 1e5;

/** k ln k - k - ln Γ(k): the log of x times the density, at the mean. */
export function logPeak(shape: number): number {
  if (shape < LARGE_SHAPE) return shape * Math.log(shape) - shape - logGamma(shape);
  const q = 1 / (shape * shape);
  return Math.log(shape) / 2 - LOG_ROOT_TWO_PI - (1 / 12 - q * (1 / 360 - q * (1 / 1260 - q / 1680))) / shape;
}

/** r - ln(1 + r), given both. Near 0 it takes the series, as the difference would lose its digits. */
export function logShortfall(r: number, log: number): number {
  return Math.abs(r) < 1e-3 ? r * r * (1 / 2 - r * (1 / 3 - r * (1 / 4 - r * (1 / 5 - r / 6)))) : r - log;
}

/** The log of x times the density at x. */
export function gammaLogKernel({ shape, scale }: FamilyParams['gamma'], x: number): number {
  const mean = shape * scale;
  return logPeak(shape) - shape * logShortfall((x - mean) / mean, logRatio(x, mean));
}

// The lower tail over x times the density, for x below shape + 1.
function lowerSeries(shape: number, x: number): number {
  let total = 0;
  for (let n = 1, term = 1 / shape; term > 1e-17 * total; term *= x / (shape + n++)) total += term;
  return total;
}

// The upper tail over x times the density, for the other x: Legendre's continued fraction, by Lentz's method.
function upperFraction(shape: number, x: number): number {
  let c = Infinity;
  let d = 1 / (x - shape + 1);
  let value = d;
  for (let n = 1; Math.abs(c * d - 1) > 1e-15; n++) {
    const numerator = n * (shape - n);
    const denominator = x - shape + 2 * n + 1;
    d = 1 / (denominator + numerator * d);
    c = denominator + numerator / c;
    value *= c * d;
  }
  return value;
}

// The log of the tail beyond shape x (1 + r), by two terms of Temme's uniform expansion (DLMF 8.12).
function temmeLogTail(shape: number, r: number): number {
  const eta = Math.sign(r) * Math.sqrt(2 * logShortfall(r, Math.log1p(r)));
  const first = -1 / 3 + eta * (1 / 12 - eta * (2 / 135 - eta * (1 / 864 + eta / 2835)));
  const correction = ((r > 0 ? 1 : -1) * (first - (1 / 540 + eta / 288) / shape)) / Math.sqrt(shape);
  const z = Math.abs(eta) * Math.sqrt(shape);
  const logNormal = normalLogCdf(-z);
  const hazard = z > 1e3 ? z + 1 / z : Math.exp((-z * z) / 2 - LOG_ROOT_TWO_PI - logNormal);
  return logNormal + Math.log1p(correction * hazard);
}

/** The log of the mass below a positive x, or with `upper` above it. */
export function gammaLogTail(params: FamilyParams['gamma'], x: number, upper: boolean): number {
  const { shape } = params;
  const scaled = x / params.scale;
  if (scaled > 1e300) return upper ? -scaled : 0;
  const r = (scaled - shape) / shape;
  const expands = shape > HUGE_SHAPE && Math.abs(r) < 0.03;
  const isAbove = expands ? r > 0 : scaled >= shape + 1;
  const logTail = expands
    ? temmeLogTail(shape, r)
    : Math.min(0, gammaLogKernel(params, x) + Math.log((isAbove ? upperFraction : lowerSeries)(shape, scaled)));
  return upper === isAbove ? logTail : logComplement(logTail);
}
