import { concatenate, gather, mean, sum } from '../core/arrays.js';
import { collectWarnings, distinctWarnings, type Warn, type Warning } from '../core/errors.js';
import { tableFromColumns } from '../data/build.js';
import type { Dataset } from '../data/dataset.js';
import type { Table } from '../data/table.js';
import { accuracyOf, type Confusion, countConfusion } from '../metrics/confusion.js';
import { type Estimate, undefinedEstimate } from '../metrics/estimate.js';
import { logLosses, squaredErrors } from '../metrics/losses.js';
import { areaUnderCurve } from '../metrics/roc-area.js';
import type { TaskResult } from '../recipe/executor.js';
import { areaEstimate, lossEstimate, shareEstimate } from './intervals.js';
import type { PlannedFold } from './resampling.js';

/** The figures of a validation. */
export type MetricName = 'auc' | 'sensitivity' | 'specificity' | 'accuracy' | 'ppv' | 'npv' | 'brier' | 'logLoss';

/** One fold's figures, on the rows it trained on and on those it did not. An undefined figure is NaN. */
export interface FoldResult {
  readonly repeat: number;
  readonly trainRows: Int32Array;
  readonly testRows: Int32Array;
  readonly training: Readonly<Record<MetricName, number>>;
  readonly test: Readonly<Record<MetricName, number>>;
  /** The probability from which this fold's model called a row positive. */
  readonly threshold: number;
}

/** How a recipe did on rows that it had not seen. */
export interface Validation {
  /** The area is the mean of the folds' areas; the other figures pool the test rows. */
  readonly metrics: Readonly<Record<MetricName, Estimate>>;
  /** The pooled counts, over all repeats. */
  readonly confusion: Confusion;
  readonly folds: readonly FoldResult[];
  /** A row for each test prediction: `row` (of the data set), `repeat`, `fold`, `outcome`, `probability`, `predicted`. */
  readonly predictions: Table;
  /** The share of folds in which the recipe's last selector or filter kept each column, commonest first. */
  readonly selection: readonly { readonly name: string; readonly share: number }[];
  readonly warnings: readonly Warning[];
}

function figuresOf(truth: Float64Array, probability: Float64Array, threshold: number): Record<MetricName, number> {
  const counts = countConfusion(truth, probability, threshold);
  const { tp, fp, fn, tn } = counts;
  return {
    auc: areaUnderCurve(truth, probability),
    sensitivity: tp / (tp + fn),
    specificity: tn / (tn + fp),
    accuracy: accuracyOf(counts),
    ppv: tp / (tp + fp),
    npv: tn / (tn + fn),
    brier: mean(squaredErrors(truth, probability)),
    logLoss: mean(logLosses(truth, probability)),
  };
}

// Pooling predictions from different models biases the area, most of all under leave-one-out.
function meanArea(data: Dataset, folds: readonly FoldResult[], warn: Warn): Estimate {
  const scored = folds.filter(({ test }) => !Number.isNaN(test.auc));
  if (scored.length === 0) {
    warn('NO_AREA', 'No test fold holds both classes, so there is no ROC area. Use a count of folds, such as 10.');
    return undefinedEstimate('no test fold holds both classes');
  }
  if (scored.length < folds.length) {
    warn(
      'FOLDS_SKIPPED',
      `${folds.length - scored.length} of ${folds.length} test folds lack a class, and are left out of the ROC area.`,
    );
  }
  const truth = gather(data.outcome, [...new Set(concatenate(scored.map(({ testRows }) => testRows)))]);
  return areaEstimate(mean(scored.map(({ test }) => test.auc)), sum(truth), truth.length - sum(truth));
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
): Validation {
  const { warnings, warn } = collectWarnings();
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
  const pooled = (of: (result: TaskResult, index: number) => ArrayLike<number>): Float64Array =>
    concatenate(results.map(of));
  const row = pooled((_, index) => plan[index].test);
  const outcome = gather(data.outcome, row);
  const probability = pooled(({ test }) => test);
  const predicted = pooled(({ test, threshold }) => test.map((value) => Number(value >= threshold)));
  const confusion = countConfusion(outcome, predicted, 1);

  // Testing a patient again adds no patient, so the intervals count each once.
  const distinct = new Set(row).size;
  const share = (hits: number, misses: number): Estimate =>
    shareEstimate(hits / (hits + misses), ((hits + misses) * distinct) / row.length);
  const { tp, fp, fn, tn } = confusion;
  const metrics = {
    auc: meanArea(data, folds, warn),
    sensitivity: share(tp, fn),
    specificity: share(tn, fp),
    accuracy: share(tp + tn, fp + fn),
    ppv: share(tp, fp),
    npv: share(tn, fn),
    brier: lossEstimate(squaredErrors(outcome, probability), distinct),
    logLoss: lossEstimate(logLosses(outcome, probability), distinct),
  };
  const repeat = pooled(({ test }, index) => test.map(() => plan[index].repeat));
  const fold = pooled(({ test }, index) => test.map(() => index));
  return {
    metrics,
    confusion,
    folds,
    predictions: tableFromColumns({ row, repeat, fold, outcome, probability, predicted }),
    selection: selectionShares(results),
    warnings: distinctWarnings([...known, ...warnings, ...results.flatMap((result) => result.warnings)]),
  };
}
