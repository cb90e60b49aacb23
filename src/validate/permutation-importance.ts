import { gatherIntegers, range } from '../core/arrays.js';
import { distinctWarnings, type Warning } from '../core/errors.js';
import { aString, checkOption, checkOptions, listOf, wholeNumber } from '../core/options.js';
import { pause } from '../core/pause.js';
import { createRandom, deriveSeed, shuffle } from '../core/random.js';
import type { Dataset } from '../data/dataset.js';
import type { Table } from '../data/table.js';
import type { Estimate } from '../metrics/estimate.js';
import { averageFigures, heldOutOf, testRowsOf } from '../metrics/held-out.js';
import { aSearchMetric, METRICS, type SearchMetric } from '../metrics/metric.js';
import type { FittedStep } from '../recipe/applier.js';
import { runTasks } from '../recipe/engine.js';
import { needsOf, predictFitted, QUIETLY } from '../recipe/fitted.js';
import { startRun } from '../recipe/run.js';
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

// Predicts a fold's test rows with one column taken from other rows. Those are drawn from all the data, since a
// shuffle inside a small fold would leave much in place.
function shufflerOf(table: Table, test: Int32Array, result: TaskResult) {
  const fitted = result.fitted as FittedStep;
  const rows = table.select(needsOf(fitted)).take(test);
  const predict = (name: string, order: Int32Array): TaskResult => {
    if (!rows.has(name)) return result;
    const donated = table.select([name]).take(gatherIntegers(order, test)).blockAt(0);
    const blockOf = rows.parts.blockOf.slice();
    blockOf[rows.position(name)] = rows.parts.blocks.length;
    return {
      ...result,
      test: predictFitted(fitted, rows.with({ blocks: [...rows.parts.blocks, donated], blockOf }), QUIETLY),
    };
  };
  return { names: rows.names, predict };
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
  const rows = testRowsOf(data, plan);
  checkRecipeTarget(recipe, data);
  METRICS[metric].checkFolds?.(owner, rows);
  const run = startRun(options, plan.length * plannedFits(recipe, shapeOf(data)), warn);
  const [results] = await runFolds([{ recipe, keepFitted: true }], data, plan, {
    seed: run.seed,
    run: (all, tasks) => runTasks(all, tasks, run),
  });

  const intact = METRICS[metric].figure(heldOutOf(rows, results));
  const folds = plan.map(({ test }, index) => shufflerOf(data.table, test, results[index]));
  const random = createRandom(deriveSeed(run.seed, 'shuffle'));
  const orders = Array.from({ length: shuffles }, () => shuffle(random, range(data.rowCount)));
  const columns: (Estimate & { name: string })[] = [];
  for (const name of wanted ?? new Set(folds.flatMap(({ names }) => names))) {
    await pause(run.signal);
    const shuffled = averageFigures(
      orders.map((order) =>
        METRICS[metric].figure(
          heldOutOf(
            rows,
            folds.map(({ predict }) => predict(name, order)),
          ),
        ),
      ),
    );
    const [better, worse] = METRICS[metric].direction > 0 ? [intact, shuffled] : [shuffled, intact];
    const { estimate, lower, upper, method } = pairedDifference(rows, better, worse, PAIRED_INFLATION);
    columns.push({ name, estimate, lower, upper, method });
  }
  return {
    metric,
    observed: intact.estimate,
    columns: columns.sort((a, b) => b.estimate - a.estimate),
    warnings: distinctWarnings([...warnings, ...data.warnings, ...results.flatMap((result) => result.warnings)]),
  };
}
