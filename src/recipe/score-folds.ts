import { concatenate, gather, mean } from '../core/arrays.js';
import { deriveSeed } from '../core/random.js';
import type { Scores } from '../core/scores.js';
import type { WeightedTarget } from '../core/target.js';
import type { Dataset } from '../data/dataset.js';
import type { Metric } from '../metrics/metric.js';
import type { Fold } from './folds.js';
import type { FitContext, Task, TaskResult } from './step.js';

/** A recipe to try, with anything else that its tasks share, such as a subset of the columns. */
export type Candidate = Omit<Task, 'seed' | 'train' | 'test'>;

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

/** Some rows of a target. */
export function takeTarget({ classes, ordered, outcome, weights }: WeightedTarget, rows: Int32Array): WeightedTarget {
  return { classes, ordered, outcome: gather(outcome, rows), weights: weights && gather(weights, rows) };
}

/** One candidate's mean over the test folds. A fold in which the metric is undefined is left out. */
export function scoreFolds(
  metric: Metric,
  target: WeightedTarget,
  folds: readonly Fold[],
  results: readonly TaskResult[],
): number {
  const scores = results.map(({ test, threshold }, index) =>
    metric.score(takeTarget(target, folds[index].test), test, threshold),
  );
  return mean(scores.filter((score) => !Number.isNaN(score)));
}

/** Each row's prediction from the fold that held it out. The folds must test every row once. */
export function outOfFold(folds: readonly Fold[], results: readonly TaskResult[]): Scores {
  const rows = concatenate(folds.map(({ test }) => test));
  const byFold = concatenate(results.map(({ test }) => test));
  const width = byFold.length / rows.length;
  const scores = new Float64Array(byFold.length);
  for (let i = 0; i < byFold.length; i++) scores[rows[Math.floor(i / width)] * width + (i % width)] = byFold[i];
  return scores;
}
