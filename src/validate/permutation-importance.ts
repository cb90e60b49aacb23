import { concatenate, gatherIntegers, range } from '../core/arrays.js';
import { distinctWarnings, type Warning } from '../core/errors.js';
import { aString, checkOption, checkOptions, listOf, wholeNumber } from '../core/options.js';
import { pause, pauseIsDue } from '../core/pause.js';
import { createRandom, deriveSeed, shuffle } from '../core/random.js';
import type { Dataset } from '../data/dataset.js';
import type { Table } from '../data/table.js';
import type { Estimate } from '../metrics/estimate.js';
import { averageFigures, heldOutOf, testRowsOf } from '../metrics/held-out.js';
import { aSearchMetric, METRICS, type SearchMetric } from '../metrics/metric.js';
import type { FittedStep } from '../recipe/applier.js';
import { runTasks } from '../recipe/engine.js';
import { needsOf, predictFitted, QUIETLY } from '../recipe/fitted.js';
import type { Fold } from '../recipe/folds.js';
import { type Run, startRun } from '../recipe/run.js';
import { runFolds } from '../recipe/score-folds.js';
import { aModel, checkRecipeTarget, plannedFits, type Step, shapeOf, type TaskResult } from '../recipe/step.js';
import { PAIRED_INFLATION, pairedDifference } from './compare.js';
import { type FoldAudit, prepareFolds, type ResamplingOptions, resamplingRules } from './cross-validate.js';

/** Options of `permutationImportance`. */
export interface PermutationImportanceOptions extends ResamplingOptions {
  /** The columns to shuffle, one at a time. Default: all that any fold's model uses. */
  columns?: readonly string[];
  /** How many times each is shuffled. Default 5. */
  shuffles?: number;
  /** Default `auc`. */
  metric?: SearchMetric;
}

/** What the models lose on held-out rows when one column is shuffled. */
export interface Importance {
  readonly metric: SearchMetric;
  /** The figure with nothing shuffled. */
  readonly observed: number;
  /** How much worse the figure gets for each column, greatest first. */
  readonly columns: readonly (Estimate & { readonly name: string })[];
  readonly warnings: readonly Warning[];
}

// Predicts a fold's test rows once for each order, with one column taken from other rows. Those are drawn from all the
// data, since a shuffle inside a small fold would leave much in place.
function shufflerOf(table: Table, test: Int32Array, result: TaskResult, orders: readonly Int32Array[]) {
  const fitted = result.fitted as FittedStep;
  const needed = table.select(needsOf(fitted));
  const rows = needed.take(concatenate(orders.map(() => test)));
  const donors = concatenate(orders.map((order) => gatherIntegers(order, test)));
  const { length } = result.test;
  return (name: string): TaskResult[] => {
    if (!rows.has(name)) return orders.map(() => result);
    const blockOf = rows.parts.blockOf.slice();
    blockOf[rows.position(name)] = rows.parts.blocks.length;
    const donated = needed.select([name]).take(donors).blockAt(0);
    const scores = predictFitted(fitted, rows.with({ blocks: [...rows.parts.blocks, donated], blockOf }), QUIETLY);
    return orders.map((_, index) => ({ ...result, test: scores.subarray(index * length, (index + 1) * length) }));
  };
}

/** Permutation importance from the results of folds that kept their models. Nothing is fitted. */
export async function shuffleColumns(
  data: Dataset,
  plan: readonly Fold[],
  results: readonly TaskResult[],
  { metric, columns: names, shuffles }: Required<Pick<PermutationImportanceOptions, 'metric' | 'columns' | 'shuffles'>>,
  { seed, signal }: Pick<Run, 'seed' | 'signal'>,
): Promise<Importance> {
  const { figure, direction } = METRICS[metric];
  const rows = testRowsOf(data, plan);
  const intact = figure(heldOutOf(rows, results));
  const random = createRandom(deriveSeed(seed, 'shuffle'));
  const orders = Array.from({ length: shuffles }, () => shuffle(random, range(data.rowCount)));
  const shufflers = plan.map(({ test }, index) => shufflerOf(data.table, test, results[index], orders));
  const columns: (Estimate & { name: string })[] = [];
  for (const name of names) {
    if (pauseIsDue() || signal?.aborted) await pause(signal);
    const byFold = shufflers.map((predict) => predict(name));
    const ofOrder = (index: number): TaskResult[] => byFold.map((ofFold) => ofFold[index]);
    const shuffled = averageFigures(orders.map((_, index) => figure(heldOutOf(rows, ofOrder(index)))));
    const [better, worse] = direction > 0 ? [intact, shuffled] : [shuffled, intact];
    const { estimate, lower, upper, method } = pairedDifference(rows, better, worse, PAIRED_INFLATION);
    columns.push({ name, estimate, lower, upper, method });
  }
  return { metric, observed: intact.estimate, columns: columns.sort((a, b) => b.estimate - a.estimate), warnings: [] };
}

/** `permutationImportance`, with the audit that the folds must pass. */
export async function permutationImportanceWith(
  audit: FoldAudit,
  recipe: Step,
  data: Dataset,
  options: PermutationImportanceOptions,
): Promise<Importance> {
  const owner = 'permutationImportance';
  checkOption(owner, 'recipe', recipe, aModel());
  const rules = {
    columns: listOf(aString(), 1),
    shuffles: wholeNumber(1),
    metric: aSearchMetric(),
    ...resamplingRules(),
  };
  const { columns: asked, shuffles = 5, metric = 'auc' } = checkOptions(owner, options, rules);
  const { plan, warnings, warn } = prepareFolds(owner, data, options, audit);
  const wanted = asked && data.table.select(asked).names;
  checkRecipeTarget(recipe, data);
  METRICS[metric].checkFolds?.(owner, testRowsOf(data, plan));
  const run = startRun(options, plan.length * plannedFits(recipe, shapeOf(data)), warn);
  const [results] = await runFolds([{ recipe, keepFitted: true }], data, plan, {
    seed: run.seed,
    run: (all, tasks) => runTasks(all, tasks, run),
  });
  const columns = wanted ?? [...new Set(results.flatMap(({ fitted }) => needsOf(fitted as FittedStep)))];
  return {
    ...(await shuffleColumns(data, plan, results, { metric, columns, shuffles }, run)),
    warnings: distinctWarnings([...warnings, ...data.warnings, ...results.flatMap((result) => result.warnings)]),
  };
}
