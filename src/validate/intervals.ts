// Folds share training rows, so their results vary together and the usual intervals are too narrow. These inflate
// the variance by factors found by simulation.
import { mean, variance } from '../core/arrays.js';
import { type Estimate, undefinedEstimate, wilsonLimits, Z_95 } from '../metrics/estimate.js';
import { bisect } from '../optimize/root.js';

const AREA_INFLATION = 2;
const MEAN_INFLATION = 1.5;

/** Newcombe's score interval: every area t that lies within z standard errors, taken at t, of the estimate. */
export function areaEstimate(estimate: number, positives: number, negatives: number): Estimate {
  const half = (positives + negatives) / 2;
  const varianceAt = (t: number): number =>
    (t * (1 - t) * (1 + (half - 1) * ((1 - t) / (2 - t) + t / (1 + t)))) / (positives * negatives);
  const excess = (t: number): number => (estimate - t) ** 2 - Z_95 ** 2 * AREA_INFLATION * varianceAt(t);
  const [lower, upper] = [0, 1].map((end) => (estimate === end ? end : bisect(excess, end, estimate)));
  return { estimate, lower, upper, method: `Newcombe, variance x ${AREA_INFLATION}` };
}

/** Wilson's interval for a share of `count` distinct rows. */
export function shareEstimate(estimate: number, count: number): Estimate {
  if (Number.isNaN(estimate)) return undefinedEstimate('no row counts towards it');
  return {
    estimate,
    ...wilsonLimits(estimate, count / MEAN_INFLATION),
    method: `Wilson, variance x ${MEAN_INFLATION}`,
  };
}

/** A normal interval for a mean loss over `count` distinct rows. */
export function lossEstimate(losses: Float64Array, count: number): Estimate {
  const estimate = mean(losses);
  const reach = Z_95 * Math.sqrt((MEAN_INFLATION * variance(losses)) / count);
  return {
    estimate,
    lower: Math.max(0, estimate - reach),
    upper: estimate + reach,
    method: `normal, variance x ${MEAN_INFLATION}`,
  };
}
