import { gather } from '../core/arrays.js';
import { withSheets } from '../core/display.js';
import { distinctWarnings, type Warning } from '../core/errors.js';
import { predictedClasses, type Scores } from '../core/scores.js';
import type { Target } from '../core/target.js';
import type { Dataset } from '../data/dataset.js';
import { classMatrixFigures, countClassMatrix } from '../metrics/class-matrix.js';
import { heldOutOf, testRowsOf } from '../metrics/held-out.js';
import { OVERLAPPING_FOLDS } from '../metrics/held-out-intervals.js';
import { mapMetrics } from '../metrics/metric.js';
import { takeTarget } from '../recipe/score-folds.js';
import type { TaskResult } from '../recipe/step.js';
import type { FoldMetricName } from './metric-names.js';
import { type Performance, performanceOf } from './performance.js';
import type { PlannedFold } from './resampling.js';
import { type ScoreSummary, summariseScores } from './score-summary.js';
import { performanceSheets } from './sheets.js';

/** One fold's figures, on the rows it trained on and on those it did not. An undefined figure is NaN. */
export interface FoldResult {
  readonly repeat: number;
  readonly trainRows: Int32Array;
  readonly testRows: Int32Array;
  readonly training: Readonly<Record<FoldMetricName, number>>;
  readonly test: Readonly<Record<FoldMetricName, number>>;
  /** The probability from which this fold's model called a row positive. */
  readonly threshold: number;
  /** How boldly it predicted its training rows: the positive class, or each of three or more. */
  readonly trainingScores: readonly ScoreSummary[];
}

/** How a recipe did in cross-validation. */
export interface Validation extends Performance {
  readonly folds: readonly FoldResult[];
  /** The share of folds in which the recipe's last selector or filter kept each column, commonest first. */
  readonly selection: readonly { readonly name: string; readonly share: number }[];
}

function figuresOf(target: Target, scores: Scores, threshold: number): Record<FoldMetricName, number> {
  return {
    ...mapMetrics((metric) => metric.score(target, scores, threshold)),
    ...classMatrixFigures(countClassMatrix(target, predictedClasses(target, scores, threshold))),
  };
}

function aucWarnings({ classes, outcome }: Target, folds: readonly FoldResult[]): Warning[] {
  if (folds.every(({ test }) => Number.isNaN(test.auc))) {
    const message = 'No test fold holds two classes, so there is no AUC. Use a count of folds, such as 10.';
    return [{ code: 'NO_AREA', message, option: 'folds' }];
  }
  const lacking = folds.filter(({ testRows }) => new Set(gather(outcome, testRows)).size < classes.length).length;
  const leftOutOf = classes.length === 2 ? 'the AUC' : "that class's AUC";
  const message = `${lacking} of ${folds.length} test folds lack a class, and are left out of ${leftOutOf}.`;
  return lacking > 0 ? [{ code: 'FOLDS_SKIPPED', message, option: 'folds' }] : [];
}

function selectionShares(results: readonly TaskResult[]): Validation['selection'] {
  const counts = new Map<string, number>();
  for (const { selected = [] } of results) for (const name of selected) counts.set(name, (counts.get(name) ?? 0) + 1);
  return Array.from(counts, ([name, count]) => ({ name, share: count / results.length })).sort(
    (a, b) => b.share - a.share,
  );
}

/** Turns one recipe's results on some folds into figures with intervals. */
export function summariseFolds(
  data: Dataset,
  plan: readonly PlannedFold[],
  results: readonly TaskResult[],
  known: readonly Warning[],
  prevalence?: number,
): Validation {
  const target = { classes: data.classes, ordered: data.ordered, outcome: data.outcome };
  const folds = plan.map(({ train, test, repeat }, index): FoldResult => {
    const { threshold, ...predicted } = results[index];
    const trainedOn = takeTarget(target, train);
    return {
      repeat,
      trainRows: train,
      testRows: test,
      threshold,
      trainingScores: summariseScores(trainedOn, predicted.training, threshold),
      training: figuresOf(trainedOn, predicted.training, threshold),
      test: figuresOf(takeTarget(target, test), predicted.test, threshold),
    };
  });
  const heldOut = heldOutOf(testRowsOf(data, plan), results);
  const { fold } = heldOut;
  const repeat = fold.map((index) => plan[index].repeat);
  const validation: Validation = {
    ...performanceOf(data.table, heldOut, OVERLAPPING_FOLDS, prevalence, { repeat, fold }),
    folds,
    selection: selectionShares(results),
    warnings: distinctWarnings([
      ...known,
      ...aucWarnings(data, folds),
      ...results.flatMap((result) => result.warnings),
    ]),
  };
  return withSheets(validation, performanceSheets);
}
