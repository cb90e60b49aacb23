// Logistic regression of the outcome on the predicted log odds (Cox's calibration line).
import { dot, extent, mean, sum } from '../core/arrays.js';
import { logit } from '../core/logistic.js';
import { partByClass } from './sort.js';

/** A fitted line, with the variances of its coefficients. */
export interface Line {
  readonly intercept: number;
  readonly slope: number;
  /** The inverse of the information: the intercept's variance, the covariance, and the slope's variance. */
  readonly covariance: readonly [number, number, number];
  /** The summed log loss, with the prior's term. */
  readonly loss: number;
}

/** How a line is fitted. */
export interface LineSettings {
  /** How much each row counts. Default 1. */
  readonly weights?: Float64Array;
  /** The precision of a normal prior about a slope of 1. Default 0. */
  readonly slopePrecision?: number;
  /** Stop when a step would gain less than half of this. By default the line is as good as doubles allow. */
  readonly tolerance?: number;
}

// Doubles cannot tell log odds much beyond this from certainty.
const GREATEST_LOG_ODDS = 34.5;
const MOST_STEPS = 100;
const MOST_HALVINGS = 60;
// Where there is no signal the best slope may be negative, which would turn a model's ranking over.
const LEAST_SLOPE = 0.01;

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
function examine(
  targets: Float64Array,
  x: Float64Array,
  { weights, slopePrecision = 0 }: LineSettings,
  intercept: number,
  slope: number,
  slopeIsFixed: boolean,
): Line & { step: number[]; promised: number } {
  let loss = (slopePrecision * (slope - 1) ** 2) / 2;
  let score = 0;
  let scoreX = slopePrecision * (1 - slope);
  let information = 0;
  let informationX = 0;
  let informationXX = slopePrecision;
  for (let i = 0; i < x.length; i++) {
    const weight = weights ? weights[i] : 1;
    const logOdds = intercept + slope * x[i];
    const tail = Math.exp(-Math.abs(logOdds));
    const fitted = (logOdds > 0 ? 1 : tail) / (1 + tail);
    const residual = weight * (targets[i] - fitted);
    const curvature = weight * fitted * (1 - fitted);
    loss += weight * (Math.max(logOdds, 0) + Math.log(1 + tail) - targets[i] * logOdds);
    score += residual;
    scoreX += residual * x[i];
    information += curvature;
    informationX += curvature * x[i];
    informationXX += curvature * x[i] * x[i];
  }
  const determinant = information * informationXX - informationX * informationX;
  const covariance: Line['covariance'] = slopeIsFixed
    ? [1 / information, 0, 0]
    : [informationXX / determinant, -informationX / determinant, information / determinant];
  const step = [covariance[0] * score + covariance[1] * scoreX, covariance[1] * score + covariance[2] * scoreX];
  return { intercept, slope, covariance, loss, step, promised: step[0] * score + step[1] * scoreX };
}

/** The likeliest line for targets from 0 to 1, by Newton's method with halving; NaN if there is none to be found. */
export function fitLine(
  targets: Float64Array,
  logOdds: Float64Array,
  fixedSlope?: number,
  settings: LineSettings = {},
): Line {
  const { weights, slopePrecision, tolerance = 0 } = settings;
  const at = (intercept: number, slope: number) =>
    examine(targets, logOdds, settings, intercept, slope, fixedSlope !== undefined);
  const average = (values: Float64Array): number => (weights ? dot(weights, values) / sum(weights) : mean(values));
  const firstSlope = fixedSlope ?? (slopePrecision ? 1 : 0);
  let line = at(logit(average(targets)) - firstSlope * average(logOdds), firstSlope);
  for (let steps = 0; steps < MOST_STEPS && line.promised >= 0; steps++) {
    const { intercept, slope, step, loss, promised } = line;
    if (promised < tolerance) return line;
    // A gain this small is lost in the rounding of the loss, and the whole step is safe.
    if (promised < 1e-11 * (1 + loss)) return at(intercept + step[0], slope + step[1]);
    for (let halvings = 0; halvings < MOST_HALVINGS; halvings++) {
      line = at(intercept + step[0] / 2 ** halvings, slope + step[1] / 2 ** halvings);
      if (line.loss < loss && line.promised < Infinity) break;
    }
  }
  return { intercept: NaN, slope: NaN, covariance: [NaN, NaN, NaN], loss: NaN };
}

/** The likeliest of the lines that rise, and so keep the rows' ranks. */
export function fitRisingLine(targets: Float64Array, logOdds: Float64Array, settings: LineSettings): Line {
  const line = fitLine(targets, logOdds, undefined, settings);
  return line.slope >= LEAST_SLOPE ? line : fitLine(targets, logOdds, LEAST_SLOPE, settings);
}
