import { mean } from '../core/arrays.js';
import { calibrationOf } from '../metrics/calibration.js';
import { countConfusion } from '../metrics/confusion.js';
import { type ConfusionCell, confusionEstimates, f1Estimate, type ShareOf } from '../metrics/confusion-estimates.js';
import type { Estimate } from '../metrics/estimate.js';
import { eachAgainstRest, type HeldOut } from '../metrics/held-out.js';
import { type Inflation, normalIntervals, shareEstimate } from '../metrics/held-out-intervals.js';
import { mapMetrics } from '../metrics/metric.js';
import { overallEstimates } from './class-intervals.js';
import type { Metrics } from './metric-names.js';

/** The figures of some predictions, overall and for each class against the rest. */
export interface Estimates {
  readonly metrics: Metrics;
  readonly byClass: Readonly<Record<string, Metrics>>;
}

/** How the model that will be used differs from the folds' models, for one class. */
export interface FinalModel {
  /** How much more often it calls that class. */
  readonly callShift: number;
  /** The held-out probabilities, with their log odds moved to its mean and spread. */
  readonly rescaled: Float64Array;
}

const CELLS: readonly ConfusionCell[] = ['tn', 'fp', 'fn', 'tp'];

/** Gives the shares of a confusion matrix of two classes, with their intervals. */
export function sharesOf(heldOut: HeldOut, { shares }: Inflation): ShareOf {
  const mark = (cells: readonly ConfusionCell[]): Float64Array => {
    const isWanted = CELLS.map((cell) => Number(cells.includes(cell)));
    return heldOut.outcome.map((label, i) => isWanted[2 * label + heldOut.predicted[i]]);
  };
  return (hits, misses) => shareEstimate(heldOut, mark(hits), mark([...hits, ...misses]), shares);
}

// A shift within half of the way to a limit is one that the interval already allows for.
function isMarked(figure: Estimate, side: 'lower' | 'upper', shift: number): boolean {
  return Math.abs(shift) > Math.abs(figure[side] - figure.estimate) / 2;
}

function stretched(figure: Estimate, shift: number): Estimate {
  const side = shift > 0 ? 'upper' : 'lower';
  if (!isMarked(figure, side, shift)) return figure;
  const limit = Math.min(1, Math.max(0, figure[side] + shift));
  return limit === figure[side]
    ? figure
    : { ...figure, [side]: limit, method: `${figure.method}, widened for the final model` };
}

// A limit moves outwards, never inwards: a bolder final model may also rank better, which rescaling cannot see.
function onFinalScale(figure: Estimate, rescaled: Estimate | undefined): Estimate {
  const { lower = NaN, upper = NaN } = rescaled ?? {};
  const falls = lower < figure.lower && isMarked(figure, 'lower', lower - figure.lower);
  const rises = upper > figure.upper && isMarked(figure, 'upper', upper - figure.upper);
  if (!falls && !rises) return figure;
  return {
    ...figure,
    ...(falls && { lower }),
    ...(rises && { upper }),
    method: `${figure.method}, widened for the final model`,
  };
}

// A slope below 0 means a model that ranks worse than chance. A timid model is no likelier to do that, so rescaling
// does not carry the limit further down there.
function slopeOnFinalScale(figure: Estimate, rescaled: Estimate | undefined): Estimate {
  return onFinalScale(figure, rescaled && { ...rescaled, lower: Math.max(rescaled.lower, Math.min(0, figure.lower)) });
}

function twoClassEstimates(heldOut: HeldOut, inflation: Inflation, prevalence?: number, final?: FinalModel): Metrics {
  const { callShift = 0 } = final ?? {};
  const { outcome, probability, predicted } = heldOut;
  const share = sharesOf(heldOut, inflation);
  const { auc, accuracy, brier, logLoss } = mapMetrics((metric) => metric.estimate(heldOut, inflation));
  const interval = normalIntervals(heldOut, inflation.losses);
  const calibration = calibrationOf(outcome, probability, interval);
  const ofFinal = final && calibrationOf(outcome, final.rescaled, interval);
  return {
    auc,
    ...confusionEstimates(countConfusion(outcome, predicted, 1), share, prevalence, [
      stretched(share(['tp'], ['fn']), callShift),
      stretched(share(['tn'], ['fp']), -callShift),
    ]),
    // Calls that change at the threshold say little about the class, so they are right as often as it is common.
    accuracy: stretched(accuracy, callShift * (2 * mean(outcome) - 1)),
    brier,
    logLoss,
    calibrationSlope: slopeOnFinalScale(calibration.slope, ofFinal?.slope),
    calibrationIntercept: onFinalScale(calibration.intercept, ofFinal?.intercept),
    calibrationInTheLarge: calibration.inTheLarge,
  };
}

function reversed(change: (value: number) => number, { estimate, lower, upper, method }: Estimate): Estimate {
  return { estimate: change(estimate), lower: change(upper), upper: change(lower), method };
}

// Of two classes, the negative one's figures follow from the positive one's.
function ofNegativeClass(metrics: Metrics, share: ShareOf): Metrics {
  return {
    ...metrics,
    sensitivity: metrics.specificity,
    specificity: metrics.sensitivity,
    ppv: metrics.npv,
    npv: metrics.ppv,
    f1: f1Estimate(share(['tn'], ['fp', 'fn'])),
    positiveLikelihoodRatio: reversed((ratio) => 1 / ratio, metrics.negativeLikelihoodRatio),
    negativeLikelihoodRatio: reversed((ratio) => 1 / ratio, metrics.positiveLikelihoodRatio),
    calibrationIntercept: reversed((logOdds) => -logOdds, metrics.calibrationIntercept),
    calibrationInTheLarge: reversed((logOdds) => -logOdds, metrics.calibrationInTheLarge),
  };
}

/**
 * Every figure of some predictions, with its interval. The predictive values are for `prevalence`, if given.
 * With `finals`, one for each class against the rest, the intervals are for the final model.
 */
export function estimatesOf(
  heldOut: HeldOut,
  inflation: Inflation,
  prevalence?: number,
  finals: readonly FinalModel[] = [],
): Estimates {
  const ofClasses = eachAgainstRest(heldOut).map((one, index) =>
    twoClassEstimates(one, inflation, prevalence, finals[index]),
  );
  const isBinary = ofClasses.length === 1;
  const metrics = isBinary ? ofClasses[0] : overallEstimates(heldOut, ofClasses, inflation);
  const all = isBinary ? [ofNegativeClass(metrics, sharesOf(heldOut, inflation)), metrics] : ofClasses;
  return { metrics, byClass: Object.fromEntries(heldOut.classes.map((label, index) => [label, all[index]])) };
}
