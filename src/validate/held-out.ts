import { concatenate, dot, gather, mean, sum } from '../core/arrays.js';
import { DxError } from '../core/errors.js';
import { rowAreas } from '../metrics/roc-area.js';
import type { TaskResult } from '../recipe/executor.js';
import { rowScores, type SearchMetric } from '../recipe/score-folds.js';

/** Which row of the data each test prediction is of. Those of one fold lie together. */
export interface TestRows {
  readonly row: Float64Array;
  readonly fold: Float64Array;
  readonly outcome: Float64Array;
  readonly group?: Float64Array;
}

/** Predictions for rows that the models had not seen. */
export interface HeldOut extends TestRows {
  readonly probability: Float64Array;
  /** 1 where the probability reached its model's threshold. */
  readonly predicted: Float64Array;
}

/** A figure, and each prediction's part in its error: the parts of a patient or group are added, then squared. */
export interface Figure {
  readonly estimate: number;
  readonly influence: Float64Array;
}

function foldRanges(fold: Float64Array): [number, number][] {
  const ranges: [number, number][] = [];
  for (let start = 0, end = 1; end <= fold.length; end++) {
    if (end < fold.length && fold[end] === fold[start]) continue;
    ranges.push([start, end]);
    start = end;
  }
  return ranges;
}

/** The mean of one value for each prediction. */
export function meanFigure(values: Float64Array): Figure {
  const estimate = mean(values);
  return { estimate, influence: values.map((value) => (value - estimate) / values.length) };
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

/** One figure of some predictions. The area is NaN if no fold holds both classes. */
export function figureOf(metric: SearchMetric, heldOut: HeldOut): Figure {
  const { outcome, probability, predicted } = heldOut;
  if (metric === 'auc') return areaFigure(heldOut);
  return meanFigure(rowScores(metric, outcome, metric === 'accuracy' ? predicted : probability));
}

/** 1 for each prediction whose fold holds both classes, and so counts towards the area. */
export function countsTowardsArea({ fold, outcome }: TestRows): Float64Array {
  const counts = new Float64Array(outcome.length);
  for (const [start, end] of foldRanges(fold)) {
    const truth = outcome.subarray(start, end);
    if (truth.includes(0) && truth.includes(1)) counts.fill(1, start, end);
  }
  return counts;
}

/** The test rows of some folds, end to end. */
export function testRowsOf(
  data: { readonly outcome: Float64Array; readonly group?: Int32Array },
  folds: readonly { readonly test: Int32Array }[],
): TestRows {
  const row = concatenate(folds.map(({ test }) => test));
  const fold = concatenate(folds.map(({ test }, index) => test.map(() => index)));
  return { row, fold, outcome: gather(data.outcome, row), ...(data.group && { group: gather(data.group, row) }) };
}

/** Joins each fold's probabilities and threshold to the test rows. */
export function heldOutOf(rows: TestRows, results: readonly Pick<TaskResult, 'test' | 'threshold'>[]): HeldOut {
  return {
    ...rows,
    probability: concatenate(results.map(({ test }) => test)),
    predicted: concatenate(results.map(({ test, threshold }) => test.map((value) => Number(value >= threshold)))),
  };
}

/** Refuses, before anything is fitted, to judge by an area that the folds cannot give. */
export function refuseUndefinedArea(owner: string, metric: SearchMetric, rows: TestRows): void {
  if (metric !== 'auc' || countsTowardsArea(rows).includes(1)) return;
  throw new DxError(
    'BAD_OPTION',
    `${owner}: no test fold holds both classes, so there is no ROC area. Use a count of folds, or metric: "brier".`,
  );
}
