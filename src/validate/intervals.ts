import { mean, sum, variance } from '../core/arrays.js';
import { calibrationOf } from '../metrics/calibration.js';
import { type ConfusionFigure, countConfusion } from '../metrics/confusion.js';
import { type ConfusionCell, confusionEstimates } from '../metrics/confusion-estimates.js';
import { type Estimate, normalEstimate, undefinedEstimate, wilsonLimits, Z_95 } from '../metrics/estimate.js';
import { countsTowardsArea, type HeldOut, meanFigure } from '../metrics/held-out.js';
import { logLosses, squaredErrors } from '../metrics/losses.js';
import { METRICS } from '../metrics/metric.js';
import { bisect } from '../optimize/root.js';
import { countDistinct, designEffect } from './dependence.js';

/** The figures that make sense for a single fold. */
export type FoldMetricName = 'auc' | ConfusionFigure | 'brier' | 'logLoss';

/** The figures of a validation. */
export type MetricName = FoldMetricName | 'calibrationSlope' | 'calibrationIntercept' | 'calibrationInTheLarge';

/** What the variances of the area, of shares, and of losses and calibration are multiplied by. */
export interface Inflation {
  readonly area: number;
  readonly shares: number;
  readonly losses: number;
}

/** Folds share training rows, so their results vary together. These factors for that were found by simulation. */
export const OVERLAPPING_FOLDS: Inflation = { area: 2, shares: 1.5, losses: 2.5 };

/** One model on rows that it never saw needs no allowance. */
export const FROZEN_MODEL: Inflation = { area: 1, shares: 1, losses: 1 };

const CELLS: readonly ConfusionCell[] = ['tn', 'fp', 'fn', 'tp'];

function describe(method: string, inflation: number, effect: number): string {
  const forFolds = inflation > 1 ? `, variance x ${inflation}` : '';
  return `${method}${forFolds}${effect > 1 ? `, design effect ${effect.toFixed(2)}` : ''}`;
}

// Newcombe's score interval: every area t that lies within z standard errors, taken at t, of the estimate.
function areaEstimate(heldOut: HeldOut, inflation: number): Estimate {
  const { estimate, influence } = METRICS.auc.figure(heldOut);
  if (Number.isNaN(estimate)) return undefinedEstimate('no test fold holds both classes');
  const marked = countsTowardsArea(heldOut);
  const rows = countDistinct(heldOut.row, marked);
  const positives = countDistinct(
    heldOut.row,
    marked.map((counts, i) => counts * heldOut.outcome[i]),
  );
  const effect = designEffect(heldOut, influence, marked);
  const varianceAt = (t: number): number =>
    (t * (1 - t) * (1 + (rows / 2 - 1) * ((1 - t) / (2 - t) + t / (1 + t)))) / (positives * (rows - positives));
  const isInside = (t: number): boolean => (estimate - t) ** 2 <= Z_95 ** 2 * inflation * effect * varianceAt(t);
  const [lower, upper] = [0, 1].map((end) => bisect((t) => (isInside(t) ? -1 : 1), estimate, end));
  return { estimate, lower, upper, method: describe('Newcombe', inflation, effect) };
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

/**
 * Every figure of some predictions, with its interval. The predictive values are for `prevalence`, if given.
 * `callShift` is how much more often than these the model of interest calls a row positive.
 */
export function estimatesOf(
  heldOut: HeldOut,
  inflation: Inflation,
  prevalence?: number,
  callShift = 0,
): Record<MetricName, Estimate> {
  const { row, outcome, probability, predicted } = heldOut;
  // Testing a patient again adds no patient, so the intervals count each once.
  const timesTested = row.length / countDistinct(row);
  const mark = (cells: readonly ConfusionCell[]): Float64Array => {
    const isWanted = CELLS.map((cell) => Number(cells.includes(cell)));
    return outcome.map((label, i) => isWanted[2 * label + predicted[i]]);
  };
  const share = (hits: readonly ConfusionCell[], misses: readonly ConfusionCell[]): Estimate => {
    const isHit = mark(hits);
    const marked = mark([...hits, ...misses]);
    const estimate = sum(isHit) / sum(marked);
    if (Number.isNaN(estimate)) return undefinedEstimate('no row counts towards it');
    const effect = designEffect(
      heldOut,
      marked.map((counts, i) => counts * (isHit[i] - estimate)),
      marked,
    );
    const trials = sum(marked) / (timesTested * inflation.shares * effect);
    return { estimate, ...wilsonLimits(estimate, trials), method: describe('Wilson', inflation.shares, effect) };
  };
  const normal = (
    estimate: number,
    ifIndependent: number,
    influence: Float64Array,
    limits?: [number, number],
  ): Estimate => {
    const effect = designEffect(heldOut, influence);
    return normalEstimate(
      estimate,
      ifIndependent * timesTested * inflation.losses * effect,
      describe('normal', inflation.losses, effect),
      limits,
    );
  };
  const meanLoss = (losses: Float64Array, greatest: number): Estimate => {
    const { estimate, influence } = meanFigure(losses);
    return normal(estimate, variance(losses) / losses.length, influence, [0, greatest]);
  };
  const { slope, intercept, inTheLarge } = calibrationOf(outcome, probability, normal);
  const confusion = confusionEstimates(countConfusion(outcome, predicted, 1), share, prevalence, [
    stretched(share(['tp'], ['fn']), callShift),
    stretched(share(['tn'], ['fp']), -callShift),
  ]);
  return {
    auc: areaEstimate(heldOut, inflation.area),
    ...confusion,
    // Calls that change at the threshold say little about the class, so they are right as often as it is common.
    accuracy: stretched(confusion.accuracy, callShift * (2 * mean(outcome) - 1)),
    brier: meanLoss(squaredErrors(outcome, probability), 1),
    logLoss: meanLoss(logLosses(outcome, probability), Infinity),
    calibrationSlope: slope,
    calibrationIntercept: intercept,
    calibrationInTheLarge: inTheLarge,
  };
}
