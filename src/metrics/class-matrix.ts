// The confusion matrix of any number of classes, and the figures of agreement that it gives.
import { mean, sum } from '../core/arrays.js';
import type { Target } from '../core/target.js';
import { type Confusion, type ConfusionFigure, confusionFigures } from './confusion.js';

/** Counts with a row for each true class and a column for each predicted one, in the order of the classes. */
export type ClassMatrix = readonly (readonly number[])[];

/** The figures that, with three or more classes, are the mean of each class's against the rest. */
export const MEANS_OF_CLASSES = ['sensitivity', 'specificity', 'ppv', 'npv', 'f1'] as const;

/** Counts the calls. */
export function countClassMatrix({ classes, outcome }: Target, predicted: Float64Array): number[][] {
  const matrix = classes.map(() => classes.map(() => 0));
  for (let i = 0; i < outcome.length; i++) matrix[outcome[i]][predicted[i]]++;
  return matrix;
}

function margins(matrix: ClassMatrix): { actual: number[]; called: number[]; total: number } {
  const actual = matrix.map(sum);
  return { actual, called: matrix.map((_, j) => sum(matrix.map((counts) => counts[j]))), total: sum(actual) };
}

/** Each class's four cells against the rest. */
function classConfusions(matrix: ClassMatrix): Confusion[] {
  const { actual, called, total } = margins(matrix);
  return matrix.map((counts, k) => {
    const tp = counts[k];
    return { tn: total - actual[k] - called[k] + tp, fp: called[k] - tp, fn: actual[k] - tp, tp };
  });
}

/** The positive class's four cells; with three or more classes, those of every class added up. */
export function pooledConfusion(matrix: ClassMatrix): Confusion {
  const ofClasses = classConfusions(matrix);
  if (matrix.length === 2) return ofClasses[1];
  return ofClasses.reduce((a, b) => ({ tn: a.tn + b.tn, fp: a.fp + b.fp, fn: a.fn + b.fn, tp: a.tp + b.tp }));
}

function kappaWith(matrix: ClassMatrix, cost: (distance: number) => number): number {
  const { actual, called, total } = margins(matrix);
  let observed = 0;
  let byChance = 0;
  for (let i = 0; i < matrix.length; i++) {
    for (let j = 0; j < matrix.length; j++) {
      observed += cost(Math.abs(i - j)) * matrix[i][j];
      byChance += (cost(Math.abs(i - j)) * actual[i] * called[j]) / total;
    }
  }
  return 1 - observed / byChance;
}

/** Cohen's kappa: one minus the disagreement as a share of that expected by chance. */
export function kappaOf(matrix: ClassMatrix): number {
  return kappaWith(matrix, Math.sign);
}

/** The same with quadratic weights, so that a call two grades off costs four times as much as one grade off. */
export function weightedKappaOf(matrix: ClassMatrix): number {
  return kappaWith(matrix, (distance) => distance ** 2);
}

/** Matthews' correlation for any number of classes (Gorodkin's R). By convention 0/0 is 0. */
export function mccOf(matrix: ClassMatrix): number {
  const { actual, called, total } = margins(matrix);
  const product = (a: number[], b: number[]): number => sum(a.map((count, k) => count * b[k]));
  const agreement = total * sum(matrix.map((counts, k) => counts[k])) - product(actual, called);
  return agreement / Math.sqrt((total ** 2 - product(actual, actual)) * (total ** 2 - product(called, called))) || 0;
}

/** The figures of a matrix, without intervals. Likelihood ratios belong to one class, so with more than two they are NaN. */
export function classMatrixFigures(matrix: ClassMatrix): Record<ConfusionFigure, number> {
  const ofClasses = classConfusions(matrix).map(confusionFigures);
  if (matrix.length === 2) return ofClasses[1];
  const meanOf = (name: ConfusionFigure): number =>
    mean(ofClasses.map((figures) => figures[name]).filter((value) => !Number.isNaN(value)));
  return {
    ...ofClasses[0],
    ...Object.fromEntries(MEANS_OF_CLASSES.map((name) => [name, meanOf(name)])),
    accuracy: sum(matrix.map((counts, k) => counts[k])) / margins(matrix).total,
    balancedAccuracy: meanOf('sensitivity'),
    mcc: mccOf(matrix),
    kappa: kappaOf(matrix),
    positiveLikelihoodRatio: NaN,
    negativeLikelihoodRatio: NaN,
  };
}
