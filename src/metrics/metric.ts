// A metric is a value, so that searches, comparisons, intervals and figures need not know one from another.
import { mean, variance } from '../core/arrays.js';
import { DxError } from '../core/errors.js';
import { oneOf, type Rule } from '../core/options.js';
import { predictedClasses, type Scores } from '../core/scores.js';
import type { Target, WeightedTarget } from '../core/target.js';
import type { Estimate } from './estimate.js';
import {
  averageFigures,
  countsTowardsAuc,
  eachAgainstRest,
  type Figure,
  type HeldOut,
  meanFigure,
  oneAgainstRest,
  type TestRows,
} from './held-out.js';
import { aucEstimate, aucFigure } from './held-out-auc.js';
import { type Inflation, meanOverClasses, normalIntervals, shareEstimate } from './held-out-intervals.js';
import { meanAsTrained, rowLogLosses, squaredErrors } from './losses.js';
import { areaUnderCurve } from './roc-area.js';

/** The name of a metric that a search or a comparison may judge by. */
export type SearchMetric = 'logLoss' | 'brier' | 'auc' | 'accuracy';

/** A measure of predictions. */
export interface Metric {
  readonly name: SearchMetric;
  /** What readers call it, as it stands inside a sentence. */
  readonly label: string;
  /** 1 if a higher value is better, and -1 if a lower one is. */
  readonly direction: 1 | -1;
  /** Its value for one model's predictions, with rows counted as in training. NaN if it is undefined. */
  score(target: WeightedTarget, scores: Scores, threshold?: number): number;
  /** Its value over test folds, with each prediction's influence, from which paired comparisons follow. */
  figure(heldOut: HeldOut): Figure;
  /** The same value, with its 95% interval. */
  estimate(heldOut: HeldOut, inflation: Inflation): Estimate;
  /** Refuses, before anything is fitted, folds on which it is undefined. */
  checkFolds?(owner: string, rows: TestRows): void;
}

interface MeanOverRows extends Pick<Metric, 'name' | 'label' | 'direction'> {
  rowValues(target: Target, scores: Scores, predicted: () => Float64Array): Float64Array;
  interval(values: Float64Array, rows: TestRows, inflation: Inflation): Estimate;
}

function meanOverRows({ rowValues, interval, ...names }: MeanOverRows): Metric {
  const valuesOf = (heldOut: HeldOut): Float64Array => rowValues(heldOut, heldOut.probability, () => heldOut.predicted);
  return {
    ...names,
    score(target, scores, threshold = 0.5) {
      const values = rowValues(target, scores, () => predictedClasses(target, scores, threshold));
      return meanAsTrained(target, values);
    },
    figure: (heldOut) => meanFigure(valuesOf(heldOut)),
    estimate: (heldOut, inflation) => interval(valuesOf(heldOut), heldOut, inflation),
  };
}

function lossInterval(losses: Float64Array, rows: TestRows, inflation: Inflation, greatest = Infinity): Estimate {
  const { estimate, influence } = meanFigure(losses);
  return normalIntervals(rows, inflation.losses)(estimate, variance(losses) / losses.length, influence, [0, greatest]);
}

const logLoss: Metric = /* @__PURE__ */ meanOverRows({
  name: 'logLoss',
  label: 'log loss',
  direction: -1,
  rowValues: rowLogLosses,
  interval: lossInterval,
});

// Of more than two classes, the squared errors of all are added, as Brier did. So it runs from 0 to 2.
const brier: Metric = /* @__PURE__ */ meanOverRows({
  name: 'brier',
  label: 'Brier score',
  direction: -1,
  rowValues: (target, scores) =>
    oneAgainstRest(target, scores)
      .map(({ outcome, probability }) => squaredErrors(outcome, probability))
      .reduce((total, errors) => total.map((value, row) => value + errors[row])),
  interval: (errors, rows, inflation) => lossInterval(errors, rows, inflation, rows.classes.length > 2 ? 2 : 1),
});

const accuracy: Metric = /* @__PURE__ */ meanOverRows({
  name: 'accuracy',
  label: 'accuracy',
  direction: 1,
  rowValues: ({ outcome }, _, predicted) => predicted().map((label, row) => Number(label === outcome[row])),
  interval: (isRight, rows, { shares }) =>
    shareEstimate(rows, isRight, new Float64Array(isRight.length).fill(1), shares),
});

// Of more than two classes, the mean of each one's AUC against the rest.
const auc: Metric = {
  name: 'auc',
  label: 'AUC',
  direction: 1,
  // Weights by class leave an AUC as it is.
  score: (target, scores) =>
    mean(
      oneAgainstRest(target, scores)
        .map(({ outcome, probability }) => areaUnderCurve(outcome, probability))
        .filter((value) => !Number.isNaN(value)),
    ),
  figure(heldOut) {
    const figures = eachAgainstRest(heldOut).map(aucFigure);
    const known = figures.filter(({ estimate }) => !Number.isNaN(estimate));
    return known.length > 0 ? averageFigures(known) : figures[0];
  },
  estimate(heldOut, inflation) {
    const ofClasses = eachAgainstRest(heldOut);
    const figures = ofClasses.map(aucFigure);
    return meanOverClasses(
      heldOut,
      figures.map((figure, index) => aucEstimate(ofClasses[index], figure, inflation.auc)),
      figures.map(({ influence }) => influence),
    );
  },
  checkFolds(owner, rows) {
    if (countsTowardsAuc(rows).includes(1)) return;
    throw new DxError(
      'BAD_OPTION',
      `${owner}: no test fold holds two classes, so there is no AUC. Use a count of folds, or metric: "brier".`,
      { option: 'folds' },
    );
  },
};

/** Every metric, by its name. */
export const METRICS: Readonly<Record<SearchMetric, Metric>> = { logLoss, brier, auc, accuracy };

/** Something worked out for every metric, by the metric's name. */
export function mapMetrics<Result>(work: (metric: Metric) => Result): Record<SearchMetric, Result> {
  const entries = Object.values(METRICS).map((metric) => [metric.name, work(metric)]);
  return Object.fromEntries(entries);
}

/** The rule for a `metric` option. */
export function aSearchMetric(): Rule {
  return oneOf(...Object.keys(METRICS));
}
