import { gather, mean } from '../core/arrays.js';
import { withSheets } from '../core/display.js';
import { distinctWarnings, type Warning } from '../core/errors.js';
import { tableFromColumns } from '../data/build.js';
import type { Dataset } from '../data/dataset.js';
import { confusionFigures, countConfusion } from '../metrics/confusion.js';
import { heldOutOf, testRowsOf } from '../metrics/held-out.js';
import { logLosses, squaredErrors } from '../metrics/losses.js';
import { areaUnderCurve } from '../metrics/roc-area.js';
import type { TaskResult } from '../recipe/step.js';
import { estimatesOf, type FoldMetricName, OVERLAPPING_FOLDS } from './intervals.js';
import type { Performance } from './performance.js';
import type { PlannedFold } from './resampling.js';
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
}

/** How a recipe did in cross-validation. */
export interface Validation extends Performance {
  readonly folds: readonly FoldResult[];
  /** The share of folds in which the recipe's last selector or filter kept each column, commonest first. */
  readonly selection: readonly { readonly name: string; readonly share: number }[];
}

function figuresOf(truth: Float64Array, probability: Float64Array, threshold: number): Record<FoldMetricName, number> {
  return {
    auc: areaUnderCurve(truth, probability),
    ...confusionFigures(countConfusion(truth, probability, threshold)),
    brier: mean(squaredErrors(truth, probability)),
    logLoss: mean(logLosses(truth, probability)),
  };
}

function areaWarnings(folds: readonly FoldResult[]): Warning[] {
  const skipped = folds.filter(({ test }) => Number.isNaN(test.auc)).length;
  if (skipped === folds.length) {
    const message = 'No test fold holds both classes, so there is no ROC area. Use a count of folds, such as 10.';
    return [{ code: 'NO_AREA', message }];
  }
  const message = `${skipped} of ${folds.length} test folds lack a class, and are left out of the ROC area.`;
  return skipped > 0 ? [{ code: 'FOLDS_SKIPPED', message }] : [];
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
  const folds = plan.map(({ train, test, repeat }, index): FoldResult => {
    const { threshold, ...predicted } = results[index];
    return {
      repeat,
      trainRows: train,
      testRows: test,
      threshold,
      training: figuresOf(gather(data.outcome, train), predicted.training, threshold),
      test: figuresOf(gather(data.outcome, test), predicted.test, threshold),
    };
  });
  const heldOut = heldOutOf(testRowsOf(data, plan), results);
  const { classes, ordered, row, ...columns } = heldOut;
  const validation: Validation = {
    classes,
    ordered,
    metrics: estimatesOf(heldOut, OVERLAPPING_FOLDS, prevalence),
    confusion: countConfusion(heldOut.outcome, heldOut.predicted, 1),
    prevalence: prevalence ?? mean(heldOut.outcome),
    folds,
    predictions: tableFromColumns({
      row,
      sourceRow: gather(data.table.sourceRows(), row),
      repeat: heldOut.fold.map((index) => plan[index].repeat),
      ...columns,
    }),
    selection: selectionShares(results),
    warnings: distinctWarnings([...known, ...areaWarnings(folds), ...results.flatMap((result) => result.warnings)]),
  };
  return withSheets(validation, performanceSheets);
}
