import { concatenate, dot, gather, mean, sum } from '../core/arrays.js';
import { oneOf, type Rule } from '../core/options.js';
import { deriveSeed } from '../core/random.js';
import type { Dataset } from '../data/dataset.js';
import { logLosses, squaredErrors } from '../metrics/losses.js';
import { areaUnderCurve } from '../metrics/roc-area.js';
import type { Task, TaskResult } from './executor.js';
import type { Fold } from './folds.js';
import type { FitContext } from './step.js';

/** A recipe to try, with anything else that its tasks share, such as a subset of the columns. */
export type Candidate = Omit<Task, 'seed' | 'train' | 'test'>;

/** What a search may judge its candidates by. */
export type SearchMetric = 'logLoss' | 'brier' | 'auc' | 'accuracy';

/** The rule for a `metric` option. */
export function aSearchMetric(): Rule {
  return oneOf('logLoss', 'brier', 'auc', 'accuracy');
}

/**
 * Fits every candidate on every fold: the one loop behind validation, tuning and searches. A fold has the same seed
 * for all candidates, so that they differ by their recipes and not by luck. The result is by candidate, then fold.
 */
export async function runFolds(
  candidates: readonly Candidate[],
  data: Dataset,
  folds: readonly Fold[],
  context: Pick<FitContext, 'seed' | 'run'>,
): Promise<TaskResult[][]> {
  const tasks = candidates.flatMap((candidate) =>
    folds.map(({ train, test }, index) => ({
      ...candidate,
      train,
      test,
      seed: deriveSeed(context.seed, 'fold', index),
    })),
  );
  const results = await context.run(data, tasks);
  return candidates.map((_, index) => results.slice(index * folds.length, (index + 1) * folds.length));
}

/** The outcomes of some rows, and how much each counts. A data set serves. */
export type Scored = Pick<Dataset, 'outcome' | 'weights'>;

/** Some of those rows. */
export function scoredRows({ outcome, weights }: Scored, rows: Int32Array): Scored {
  return { outcome: gather(outcome, rows), weights: weights && gather(weights, rows) };
}

/** Each row's part in a metric that is a mean over the rows. */
export function rowScores(
  metric: Exclude<SearchMetric, 'auc'>,
  truth: Float64Array,
  probability: Float64Array,
  threshold = 0.5,
): Float64Array {
  if (metric === 'accuracy') return probability.map((value, row) => Number(Number(value >= threshold) === truth[row]));
  return (metric === 'brier' ? squaredErrors : logLosses)(truth, probability);
}

/** One set of predictions by one metric. Rows count as they do in training; weights by class leave the area as it is. */
export function scorePredictions(
  metric: SearchMetric,
  { outcome, weights }: Scored,
  probability: Float64Array,
  threshold?: number,
): number {
  if (metric === 'auc') return areaUnderCurve(outcome, probability);
  const scores = rowScores(metric, outcome, probability, threshold);
  return weights ? dot(scores, weights) / sum(weights) : mean(scores);
}

/** One candidate's mean over the test folds. A fold in which the metric is undefined is left out. */
export function scoreFolds(
  metric: SearchMetric,
  data: Scored,
  folds: readonly Fold[],
  results: readonly TaskResult[],
): number {
  const scores = results.map(({ test, threshold }, index) =>
    scorePredictions(metric, scoredRows(data, folds[index].test), test, threshold),
  );
  return mean(scores.filter((score) => !Number.isNaN(score)));
}

/** A score turned so that higher is better. */
export function merit(metric: SearchMetric, score: number): number {
  return metric === 'logLoss' || metric === 'brier' ? -score : score;
}

/** Each row's prediction from the fold that held it out. The folds must test every row once. */
export function outOfFold(folds: readonly Fold[], results: readonly TaskResult[]): Float64Array {
  const rows = concatenate(folds.map(({ test }) => test));
  const probability = new Float64Array(rows.length);
  concatenate(results.map(({ test }) => test)).forEach((value, i) => {
    probability[rows[i]] = value;
  });
  return probability;
}
