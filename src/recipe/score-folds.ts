import { concatenate, gather, mean } from '../core/arrays.js';
import { oneOf, type Rule } from '../core/options.js';
import { deriveSeed } from '../core/random.js';
import type { Dataset } from '../data/dataset.js';
import { accuracyOf, countConfusion } from '../metrics/confusion.js';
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

/** One set of predictions by one metric. */
export function scorePredictions(
  metric: SearchMetric,
  truth: Float64Array,
  probability: Float64Array,
  threshold = 0.5,
): number {
  if (metric === 'auc') return areaUnderCurve(truth, probability);
  if (metric === 'accuracy') return accuracyOf(countConfusion(truth, probability, threshold));
  return mean((metric === 'brier' ? squaredErrors : logLosses)(truth, probability));
}

/** One candidate's mean over the test folds. A fold in which the metric is undefined is left out. */
export function scoreFolds(
  metric: SearchMetric,
  outcome: Float64Array,
  folds: readonly Fold[],
  results: readonly TaskResult[],
): number {
  const scores = results.map(({ test, threshold }, index) =>
    scorePredictions(metric, gather(outcome, folds[index].test), test, threshold),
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
