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
function stretched(figure: Estimate, shift: number): Estimate {
  const side = shift > 0 ? 'upper' : 'lower';
  if (!(Math.abs(shift) > Math.abs(figure[side] - figure.estimate) / 2)) return figure;
  const limit = Math.min(1, Math.max(0, figure[side] + shift));
  return limit === figure[side]
    ? figure
    : { ...figure, [side]: limit, method: `${figure.method}, widened for the final model` };
}

function twoClassEstimates(heldOut: HeldOut, inflation: Inflation, prevalence?: number, callShift = 0): Metrics {
  const { outcome, probability, predicted } = heldOut;
  const share = sharesOf(heldOut, inflation);
  const { auc, accuracy, brier, logLoss } = mapMetrics((metric) => metric.estimate(heldOut, inflation));
  const calibration = calibrationOf(outcome, probability, normalIntervals(heldOut, inflation.losses));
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
    calibrationSlope: calibration.slope,
    calibrationIntercept: calibration.intercept,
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
 * `callShift` is how much more often than these the model of interest calls a row positive.
 */
export function estimatesOf(heldOut: HeldOut, inflation: Inflation, prevalence?: number, callShift = 0): Estimates {
  const ofClasses = eachAgainstRest(heldOut).map((one) => twoClassEstimates(one, inflation, prevalence, callShift));
  const isBinary = ofClasses.length === 1;
  const metrics = isBinary ? ofClasses[0] : overallEstimates(heldOut, ofClasses, inflation);
  const all = isBinary ? [ofNegativeClass(metrics, sharesOf(heldOut, inflation)), metrics] : ofClasses;
  return { metrics, byClass: Object.fromEntries(heldOut.classes.map((label, index) => [label, all[index]])) };
}
