// Logistic regression of the outcome on the predicted log odds (Cox's calibration line).
import { extent, mean } from '../core/arrays.js';
import { logistic, logit } from '../core/logistic.js';
import { partByClass } from './sort.js';

/** A fitted line, with the variances of its coefficients. */
export interface Line {
  readonly intercept: number;
  readonly slope: number;
  /** The inverse of the information: the intercept's variance, the covariance, and the slope's variance. */
  readonly covariance: readonly [number, number, number];
}

// Doubles cannot tell log odds much beyond this from certainty.
const GREATEST_LOG_ODDS = 34.5;
const MOST_STEPS = 100;
const MOST_HALVINGS = 60;

/** The log odds of each probability, finite even at 0 and 1. */
export function finiteLogOdds(probability: Float64Array): Float64Array {
  return probability.map((value) => Math.max(-GREATEST_LOG_ODDS, Math.min(GREATEST_LOG_ODDS, logit(value))));
}

/** Whether a line has a finite best slope, which it lacks when one cut parts the classes or all scores are equal. */
export function classesOverlap(truth: Float64Array, scores: Float64Array): boolean {
  const [negative, positive] = partByClass(truth, scores).map(extent);
  return negative[1] > positive[0] && positive[1] > negative[0];
}

// The loss at a line, and Newton's step from it.
function examine(targets: Float64Array, x: Float64Array, intercept: number, slope: number, slopeIsFixed: boolean) {
  let loss = 0;
  let pull = 0;
  let pullX = 0;
  let weight = 0;
  let weightX = 0;
  let weightXX = 0;
  for (let i = 0; i < x.length; i++) {
    const logOdds = intercept + slope * x[i];
    const fitted = logistic(logOdds);
    const spread = fitted * (1 - fitted);
    loss += Math.max(logOdds, 0) - Math.log(Math.max(fitted, 1 - fitted)) - targets[i] * logOdds;
    pull += targets[i] - fitted;
    pullX += (targets[i] - fitted) * x[i];
    weight += spread;
    weightX += spread * x[i];
    weightXX += spread * x[i] * x[i];
  }
  const determinant = weight * weightXX - weightX * weightX;
  const covariance: Line['covariance'] = slopeIsFixed
    ? [1 / weight, 0, 0]
    : [weightXX / determinant, -weightX / determinant, weight / determinant];
  const step = [covariance[0] * pull + covariance[1] * pullX, covariance[1] * pull + covariance[2] * pullX];
  return { intercept, slope, covariance, loss, step, promised: step[0] * pull + step[1] * pullX };
}

/** The likeliest line for targets from 0 to 1, by Newton's method with halving; NaN if there is none to be found. */
export function fitLine(targets: Float64Array, logOdds: Float64Array, fixedSlope?: number): Line {
  const at = (intercept: number, slope: number) =>
    examine(targets, logOdds, intercept, slope, fixedSlope !== undefined);
  let line = at(logit(mean(targets)) - (fixedSlope ?? 0) * mean(logOdds), fixedSlope ?? 0);
  for (let steps = 0; steps < MOST_STEPS && line.promised >= 0; steps++) {
    const { intercept, slope, step, loss, promised } = line;
    // A gain this small is lost in the rounding of the loss, and the whole step is safe.
    if (promised < 1e-11 * (1 + loss)) return at(intercept + step[0], slope + step[1]);
    for (let halvings = 0; halvings < MOST_HALVINGS; halvings++) {
      line = at(intercept + step[0] / 2 ** halvings, slope + step[1] / 2 ** halvings);
      if (line.loss < loss && line.promised < Infinity) break;
    }
  }
  return { intercept: NaN, slope: NaN, covariance: [NaN, NaN, NaN] };
}
