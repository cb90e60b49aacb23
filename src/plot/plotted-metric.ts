// The one metric that a figure compares.
import { oneOf, type Rules } from '../core/options.js';
import type { Estimate } from '../metrics/estimate.js';
import { type Metrics, metricLabel } from '../validate/metric-names.js';
import type { FigureOptions } from './figure.js';

type PlottedMetric = keyof Metrics | 'error';

/** Options of the figures that compare one metric. */
export interface MetricPlotOptions extends FigureOptions {
  /** Default `auc`. `error` is the share of wrong calls: one less the accuracy. */
  metric?: PlottedMetric;
}

/** The rule of `metric`, which all of the results must have. */
export function metricRules(results: readonly Metrics[]): Rules<Pick<MetricPlotOptions, 'metric'>> {
  const shared = Object.keys(results[0]).filter((metric) => results.every((metrics) => metric in metrics));
  return { metric: oneOf(...shared, 'error') };
}

/** A metric with its interval. */
export function intervalOf(metrics: Metrics, metric: PlottedMetric = 'auc'): Omit<Estimate, 'method'> {
  if (metric !== 'error') return metrics[metric] as Estimate;
  const { estimate, lower, upper } = metrics.accuracy;
  return { estimate: 1 - estimate, lower: 1 - upper, upper: 1 - lower };
}

/** The label of a metric's axis. */
export function metricAxisLabel(metric: PlottedMetric = 'auc'): string {
  return `${metric === 'error' ? 'Error rate' : metricLabel(metric)}, with 95% interval`;
}
