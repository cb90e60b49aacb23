import { sum } from '../core/arrays.js';
import { aRecord, aShare, checkOption, checkOptions, wholeNumber } from '../core/options.js';
import type { Confusion, ConfusionFigure } from './confusion.js';
import { type ConfusionCell, confusionEstimates, type ShareOf } from './confusion-estimates.js';
import type { Estimate } from './estimate.js';
import { aShareInterval, proportion, type ShareInterval } from './proportion.js';

/** Options of `confusionMetrics`. */
export interface ConfusionMetricsOptions {
  /** The share of positives where the test will be used. `ppv` and `npv` are then for it, and not for the sample. */
  prevalence?: number;
  /** Default `wilson`. */
  interval?: ShareInterval;
}

/** Sensitivity, specificity, predictive values, likelihood ratios and more, each with a 95% interval. */
export function confusionMetrics(
  counts: Confusion,
  options: ConfusionMetricsOptions = {},
): Record<ConfusionFigure, Estimate> {
  const owner = 'confusionMetrics';
  checkOption(owner, 'counts', counts, aRecord());
  for (const cell of ['tp', 'fp', 'fn', 'tn'] as const) checkOption(owner, cell, counts[cell], wholeNumber(0));
  const { prevalence, interval } = checkOptions(owner, options, { prevalence: aShare(), interval: aShareInterval() });
  const total = (cells: readonly ConfusionCell[]): number => sum(cells.map((cell) => counts[cell]));
  const shareOf: ShareOf = (hits, misses) => proportion(total(hits), total(hits) + total(misses), { interval });
  return confusionEstimates(counts, shareOf, prevalence);
}
