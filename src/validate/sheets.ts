import { sum } from '../core/arrays.js';
import type { Sheet } from '../core/display.js';
import type { Warning } from '../core/errors.js';
import { type TargetKind, targetKind } from '../core/target.js';
import type { Estimate } from '../metrics/estimate.js';
import { type Metrics, metricLabel } from './metric-names.js';
import type { Performance } from './performance.js';

const OF_ONE_CLASS = ['auc', 'sensitivity', 'specificity', 'ppv'] as const;

const PRINTED: Readonly<Record<TargetKind, readonly (keyof Metrics)[]>> = {
  binary: [
    'auc',
    'sensitivity',
    'specificity',
    'accuracy',
    'ppv',
    'npv',
    'positiveLikelihoodRatio',
    'negativeLikelihoodRatio',
    'brier',
    'calibrationSlope',
  ],
  multiclass: ['auc', 'accuracy', 'balancedAccuracy', 'kappa', 'logLoss', 'brier', 'calibrationSlope'],
  ordinal: ['auc', 'accuracy', 'balancedAccuracy', 'weightedKappa', 'logLoss', 'brier', 'calibrationSlope'],
};

/** A figure with its interval, as "0.812 (0.750 to 0.861)". */
export function formatEstimate({ estimate, lower, upper }: Omit<Estimate, 'method'>): string {
  if (Number.isNaN(estimate)) return 'not defined';
  const text = (value: number): string => (Number.isFinite(value) ? value.toFixed(3) : value > 0 ? '∞' : '-∞');
  return Number.isNaN(lower) || Number.isNaN(upper)
    ? text(estimate)
    : `${text(estimate)} (${text(lower)} to ${text(upper)})`;
}

/** The main figures of some results, side by side. */
export function metricsSheet(results: Readonly<Record<string, Performance>>): Sheet {
  const all = Object.values(results);
  const rows = PRINTED[targetKind(all[0])].map((name) => [
    `${metricLabel(name)}${all[0].classes.length > 2 && (name === 'auc' || name === 'calibrationSlope') ? ', mean of the classes' : ''}`,
    ...all.map(({ metrics }) => formatEstimate(metrics[name] as Estimate)),
  ]);
  return { header: ['With 95% intervals', ...Object.keys(results)], rows };
}

/**
 * The confusion matrix in whole patients. With repeats, each true class's patients are shared out as its calls were
 * over all of them, by largest remainders, so that every row still adds up to its class.
 */
export function patientMatrix({ predictions, confusionMatrix }: Performance): number[][] {
  const outcome = predictions.numbers('outcome');
  const patients = confusionMatrix.map(() => new Set<number>());
  for (const [i, row] of predictions.numbers('row').entries()) patients[outcome[i]].add(row);
  return confusionMatrix.map((counts, label) => {
    const exact = counts.map((count) => (count * patients[label].size) / (sum(counts) || 1));
    const whole = exact.map(Math.floor);
    const byRemainder = [...exact.keys()].sort((a, b) => (exact[b] % 1) - (exact[a] % 1));
    for (const index of byRemainder.slice(0, patients[label].size - sum(whole))) whole[index]++;
    return whole;
  });
}

/** For three or more classes: each one's figures against the rest, and the confusion matrix. */
export function classSheets(performance: Performance): Sheet[] {
  const labels = performance.classes.map(String);
  if (labels.length === 2) return [];
  return [
    {
      title: 'Each class against the rest',
      header: ['Class', ...OF_ONE_CLASS.map(metricLabel)],
      rows: labels.map((label) => [
        label,
        ...OF_ONE_CLASS.map((name) => formatEstimate(performance.byClass[label][name])),
      ]),
    },
    {
      title: 'Patients by true class (rows) and predicted class (columns)',
      header: ['Class', ...labels],
      rows: patientMatrix(performance).map((counts, index) => [labels[index], ...counts.map(String)]),
    },
  ];
}

/** Warnings as a sheet, if there are any. */
export function warningSheets(warnings: readonly Warning[], title = 'Warnings'): Sheet[] {
  return warnings.length > 0 ? [{ title, notes: warnings.map(({ code, message }) => `${code}: ${message}`) }] : [];
}

/** A validation as it prints. */
export function performanceSheets(performance: Performance): Sheet[] {
  return [metricsSheet({ Estimate: performance }), ...classSheets(performance), ...warningSheets(performance.warnings)];
}
