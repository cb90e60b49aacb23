import type { Sheet } from '../core/display.js';
import type { Warning } from '../core/errors.js';
import type { Estimate } from '../metrics/estimate.js';
import type { MetricName } from './intervals.js';
import type { Performance } from './performance.js';

/** The figures that are printed, by the names that readers know. */
export const METRIC_LABELS = {
  auc: 'ROC area',
  sensitivity: 'Sensitivity',
  specificity: 'Specificity',
  accuracy: 'Accuracy',
  ppv: 'Positive predictive value',
  npv: 'Negative predictive value',
  brier: 'Brier score',
  calibrationSlope: 'Calibration slope',
} as const satisfies Partial<Record<MetricName, string>>;

/** A figure with its interval, as "0.812 (0.750 to 0.861)". */
export function formatEstimate({ estimate, lower, upper }: Omit<Estimate, 'method'>): string {
  if (Number.isNaN(estimate)) return 'undefined';
  return Number.isNaN(lower + upper)
    ? estimate.toFixed(3)
    : `${estimate.toFixed(3)} (${lower.toFixed(3)} to ${upper.toFixed(3)})`;
}

/** The main figures of some results, side by side. */
export function metricsSheet(results: Readonly<Record<string, Performance>>): Sheet {
  const rows = Object.entries(METRIC_LABELS).map(([name, label]) => [
    label,
    ...Object.values(results).map(({ metrics }) => formatEstimate(metrics[name as MetricName])),
  ]);
  return { header: ['With 95% intervals', ...Object.keys(results)], rows };
}

/** Warnings as a sheet, if there are any. */
export function warningSheets(warnings: readonly Warning[]): Sheet[] {
  return warnings.length > 0
    ? [{ title: 'Warnings', notes: warnings.map(({ code, message }) => `${code}: ${message}`) }]
    : [];
}

/** A validation as it prints. */
export function performanceSheets(performance: Performance): Sheet[] {
  return [metricsSheet({ Estimate: performance }), ...warningSheets(performance.warnings)];
}
