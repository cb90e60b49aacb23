import type { ConfusionFigure } from '../metrics/confusion.js';
import type { Estimate } from '../metrics/estimate.js';
import { METRICS, type SearchMetric } from '../metrics/metric.js';

/** The figures that make sense for a single fold. */
export type FoldMetricName = SearchMetric | ConfusionFigure;

/** The figures of a validation. */
export type MetricName = FoldMetricName | 'calibrationSlope' | 'calibrationIntercept' | 'calibrationInTheLarge';

/** Those figures with their 95% intervals. Three or more ordered classes also have kappa with quadratic weights. */
export type Metrics = Readonly<Record<MetricName, Estimate>> & { readonly weightedKappa?: Estimate };

const OTHER_LABELS: Readonly<Record<Exclude<keyof Metrics, SearchMetric>, string>> = {
  sensitivity: 'sensitivity',
  specificity: 'specificity',
  balancedAccuracy: 'balanced accuracy',
  ppv: 'positive predictive value',
  npv: 'negative predictive value',
  f1: 'F1 score',
  mcc: 'Matthews correlation',
  kappa: 'kappa',
  weightedKappa: 'weighted kappa',
  positiveLikelihoodRatio: 'positive likelihood ratio',
  negativeLikelihoodRatio: 'negative likelihood ratio',
  calibrationSlope: 'calibration slope',
  calibrationIntercept: 'calibration intercept',
  calibrationInTheLarge: 'calibration in the large',
};

/** What readers call a figure, as a heading. */
export function metricLabel(name: keyof Metrics): string {
  const label = name in METRICS ? METRICS[name as SearchMetric].label : OTHER_LABELS[name as keyof typeof OTHER_LABELS];
  return label[0].toUpperCase() + label.slice(1);
}
