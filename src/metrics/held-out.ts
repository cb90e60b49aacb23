import { addScaled, concatenate, gather, mean } from '../core/arrays.js';
import { classScores, predictedClasses, type Scores, scoreWidth } from '../core/scores.js';
import { type Classes, classIndicator, type Target } from '../core/target.js';

/** Which row of the data each test prediction is of. Those of one fold lie together. */
export interface TestRows extends Target {
  readonly row: Float64Array;
  readonly fold: Float64Array;
  readonly group?: Float64Array;
}

/** Predictions for rows that the models had not seen. */
export interface HeldOut extends TestRows {
  readonly probability: Scores;
  /** Each row's predicted class. */
  readonly predicted: Float64Array;
}

/** A figure, and each prediction's part in its error: the parts of a patient or group are added, then squared. */
export interface Figure {
  readonly estimate: number;
  readonly influence: Float64Array;
}

/** Where each fold's predictions start and end. */
export function foldRanges(fold: Float64Array): [number, number][] {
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

/** The mean of several figures of the same predictions. */
export function averageFigures(figures: readonly Figure[]): Figure {
  const influence = new Float64Array(figures[0].influence.length);
  for (const figure of figures) addScaled(influence, influence, 1 / figures.length, figure.influence);
  return { estimate: mean(figures.map(({ estimate }) => estimate)), influence };
}

/** 1 for each prediction whose fold holds two classes, and so counts towards the AUC. */
export function countsTowardsAuc({ fold, outcome }: TestRows): Float64Array {
  const counts = new Float64Array(outcome.length);
  for (const [start, end] of foldRanges(fold)) {
    const truth = outcome.subarray(start, end);
    if (truth.some((label) => label !== truth[0])) counts.fill(1, start, end);
  }
  return counts;
}

/** The test rows of some folds, end to end. */
export function testRowsOf(
  data: Target & { readonly group?: Int32Array },
  folds: readonly { readonly test: Int32Array }[],
): TestRows {
  const row = concatenate(folds.map(({ test }) => test));
  const fold = concatenate(folds.map(({ test }, index) => test.map(() => index)));
  const { classes, ordered } = data;
  return {
    classes,
    ordered,
    row,
    fold,
    outcome: gather(data.outcome, row),
    ...(data.group && { group: gather(data.group, row) }),
  };
}

/** Joins each fold's probabilities and threshold to the test rows. */
export function heldOutOf(rows: TestRows, results: readonly { test: Scores; threshold: number }[]): HeldOut {
  return {
    ...rows,
    probability: concatenate(results.map(({ test }) => test)),
    predicted: concatenate(results.map(({ test, threshold }) => predictedClasses(rows, test, threshold))),
  };
}

/** Each class's outcomes and probabilities against the rest. Of two classes, the positive one says it all. */
export function oneAgainstRest(target: Target, scores: Scores): { outcome: Float64Array; probability: Float64Array }[] {
  if (target.classes.length === 2) return [{ outcome: target.outcome, probability: scores }];
  return target.classes.map((_, index) => ({
    outcome: classIndicator(target.outcome, index),
    probability: classScores(target, scores, index),
  }));
}

/** The same for held-out predictions, each as a validation of two classes. */
export function eachAgainstRest(heldOut: HeldOut): HeldOut[] {
  if (heldOut.classes.length === 2) return [heldOut];
  return oneAgainstRest(heldOut, heldOut.probability).map((ofClass, index) => ({
    ...heldOut,
    ...ofClass,
    classes: [false, true],
    ordered: false,
    predicted: classIndicator(heldOut.predicted, index),
  }));
}

/** Some rows of a matrix of scores. */
export function takeScores(target: Classes, scores: Scores, rows: ArrayLike<number>): Scores {
  const width = scoreWidth(target);
  if (width === 1) return gather(scores, rows);
  return new Float64Array(rows.length * width).map(
    (_, cell) => scores[rows[Math.floor(cell / width)] * width + (cell % width)],
  );
}

/** Some of the predictions. */
export function takeHeldOut(heldOut: HeldOut, indices: ArrayLike<number>): HeldOut {
  const { row, fold, outcome, predicted, probability, group } = heldOut;
  return {
    ...heldOut,
    row: gather(row, indices),
    fold: gather(fold, indices),
    outcome: gather(outcome, indices),
    predicted: gather(predicted, indices),
    group: group && gather(group, indices),
    probability: takeScores(heldOut, probability, indices),
  };
}
