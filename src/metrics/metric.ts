// A metric is a value, so that searches, comparisons and intervals need not know one from another.
import { dot, mean, sum } from '../core/arrays.js';
import { DxError } from '../core/errors.js';
import { oneOf, type Rule } from '../core/options.js';
import { classScores, likelihoods, predictedClasses, type Scores } from '../core/scores.js';
import type { Target, WeightedTarget } from '../core/target.js';
import {
  averageFigures,
  countsTowardsArea,
  type Figure,
  foldRanges,
  type HeldOut,
  meanFigure,
  type TestRows,
} from './held-out.js';
import { negativeLogLikelihood, squaredErrors } from './losses.js';
import { areaUnderCurve, rowAreas } from './roc-area.js';

/** The name of a metric that a search or a comparison may judge by. */
export type SearchMetric = 'logLoss' | 'brier' | 'auc' | 'accuracy';

/** A measure of predictions. */
export interface Metric {
  readonly name: SearchMetric;
  /** 1 if a higher value is better, and -1 if a lower one is. */
  readonly direction: 1 | -1;
  /** Its value for one model's predictions, with rows counted as in training. NaN if it is undefined. */
  score(target: WeightedTarget, scores: Scores, threshold?: number): number;
  /** Its value over test folds, with each prediction's influence, from which standard errors follow. */
  figure(heldOut: HeldOut): Figure;
  /** Refuses, before anything is fitted, folds on which it is undefined. */
  checkFolds?(owner: string, rows: TestRows): void;
}

type RowValues = (target: Target, scores: Scores, predicted: () => Float64Array) => Float64Array;

function meanOverRows(name: SearchMetric, direction: Metric['direction'], rowValues: RowValues): Metric {
  return {
    name,
    direction,
    score(target, scores, threshold = 0.5) {
      const values = rowValues(target, scores, () => predictedClasses(target, scores, threshold));
      return target.weights ? dot(values, target.weights) / sum(target.weights) : mean(values);
    },
    figure: (heldOut) => meanFigure(rowValues(heldOut, heldOut.probability, () => heldOut.predicted)),
  };
}

// Each class against the rest. Of two classes, the positive one says it all.
function oneAgainstRest(target: Target, scores: Scores): { outcome: Float64Array; probability: Float64Array }[] {
  if (target.classes.length === 2) return [{ outcome: target.outcome, probability: scores }];
  return target.classes.map((_, index) => ({
    outcome: target.outcome.map((label) => Number(label === index)),
    probability: classScores(target, scores, index),
  }));
}

// The mean of the folds' areas. Pooling predictions from different models biases it, most of all under leave-one-out.
function areaFigure({ fold, outcome, probability, group }: HeldOut): Figure {
  const scored = foldRanges(fold).flatMap(([start, end]) => {
    const truth = outcome.subarray(start, end);
    const counts = [truth.length - sum(truth), sum(truth)];
    if (counts.includes(0)) return [];
    const areas = rowAreas(truth, probability.subarray(start, end));
    return [{ start, truth, counts, areas, area: dot(areas, truth) / counts[1] }];
  });
  const estimate = mean(scored.map(({ area }) => area));
  const influence = new Float64Array(outcome.length);
  for (const { start, truth, counts, areas, area } of scored) {
    // Each class carries the whole of its fold's departure, so a group that fills a fold would count it twice.
    const center = group ? (estimate + area) / 2 : estimate;
    influence.set(
      areas.map((value, i) => (value - center) / (counts[truth[i]] * scored.length)),
      start,
    );
  }
  return { estimate, influence };
}

/** Every metric, by its name. */
export const METRICS: Readonly<Record<SearchMetric, Metric>> = {
  logLoss: /* @__PURE__ */ meanOverRows('logLoss', -1, (target, scores) =>
    likelihoods(target, scores).map(negativeLogLikelihood),
  ),
  brier: /* @__PURE__ */ meanOverRows('brier', -1, (target, scores) =>
    oneAgainstRest(target, scores)
      .map(({ outcome, probability }) => squaredErrors(outcome, probability))
      .reduce((total, errors) => total.map((value, row) => value + errors[row])),
  ),
  accuracy: /* @__PURE__ */ meanOverRows('accuracy', 1, ({ outcome }, _, predicted) =>
    predicted().map((label, row) => Number(label === outcome[row])),
  ),
  auc: {
    name: 'auc',
    direction: 1,
    // Weights by class leave an AUC as it is.
    score: (target, scores) =>
      mean(
        oneAgainstRest(target, scores)
          .map(({ outcome, probability }) => areaUnderCurve(outcome, probability))
          .filter((area) => !Number.isNaN(area)),
      ),
    figure: (heldOut) =>
      averageFigures(
        oneAgainstRest(heldOut, heldOut.probability).map((ofClass) => areaFigure({ ...heldOut, ...ofClass })),
      ),
    checkFolds(owner, rows) {
      if (countsTowardsArea(rows).includes(1)) return;
      throw new DxError(
        'BAD_OPTION',
        `${owner}: no test fold holds both classes, so there is no ROC area. Use a count of folds, or metric: "brier".`,
        { option: 'folds' },
      );
    },
  },
};

/** The rule for a `metric` option. */
export function aSearchMetric(): Rule {
  return oneOf('logLoss', 'brier', 'auc', 'accuracy');
}
