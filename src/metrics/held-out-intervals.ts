// Intervals of held-out predictions. Each counts a patient once, and allows for groups and for overlapping folds.
import { dot, mean, sum } from '../core/arrays.js';
import { countDistinct, designEffect, totalsBy } from './dependence.js';
import { type Estimate, normalEstimate, undefinedEstimate, wilsonLimits } from './estimate.js';
import type { TestRows } from './held-out.js';

/** What the variances of the AUC, of shares, and of losses and calibration are multiplied by. */
export interface Inflation {
  readonly auc: number;
  readonly shares: number;
  readonly losses: number;
}

/** Folds share training rows, so their results vary together. These factors for that were found by simulation. */
export const OVERLAPPING_FOLDS: Inflation = { auc: 2, shares: 1.5, losses: 2.5 };

/** One model on rows that it never saw needs no allowance. */
export const FROZEN_MODEL: Inflation = { auc: 1, shares: 1, losses: 1 };

/** An interval's method, with the allowances that were made. */
export function describeMethod(method: string, inflation: number, effect: number): string {
  const forFolds = inflation > 1 ? `, variance x ${inflation}` : '';
  return `${method}${forFolds}${effect > 1 ? `, design effect ${effect.toFixed(2)}` : ''}`;
}

/** How often a row was tested, on average. Testing a patient again adds no patient. */
export function timesTested({ row }: TestRows): number {
  return row.length / countDistinct(row);
}

/** The share of hits among the marked predictions, with Wilson's interval. */
export function shareEstimate(rows: TestRows, isHit: Float64Array, marked: Float64Array, inflation: number): Estimate {
  const estimate = sum(isHit) / sum(marked);
  if (Number.isNaN(estimate)) return undefinedEstimate('no row counts towards it');
  const effect = rows.group
    ? designEffect(
        rows,
        marked.map((counts, i) => counts * (isHit[i] - estimate)),
        marked,
      )
    : 1;
  const trials = sum(marked) / (timesTested(rows) * inflation * effect);
  return { estimate, ...wilsonLimits(estimate, trials), method: describeMethod('Wilson', inflation, effect) };
}

/** Makes normal intervals, each from the variance that a figure would have if the predictions were independent. */
export function normalIntervals(rows: TestRows, inflation: number) {
  return (estimate: number, variance: number, influence: Float64Array, limits?: [number, number]): Estimate => {
    const effect = designEffect(rows, influence);
    const method = describeMethod('normal', inflation, effect);
    return normalEstimate(estimate, variance * timesTested(rows) * inflation * effect, method, limits);
  };
}

/**
 * The mean of the classes' figures, passing over any that is undefined. Its limits are recovered from theirs (MOVER),
 * with the correlations that the predictions' influences show, so a rare class keeps its lopsided interval.
 */
export function meanOverClasses(
  { row, group = row }: TestRows,
  estimates: readonly Estimate[],
  influences: readonly Float64Array[],
): Estimate {
  const known = estimates.flatMap((figure, index) =>
    Number.isNaN(figure.estimate) ? [] : [{ ...figure, totals: totalsBy(group, influences[index]) }],
  );
  if (known.length === 0 || estimates.length === 1) return estimates[0];
  const norms = known.map(({ totals }) => Math.sqrt(dot(totals, totals)));
  const correlations = known.map((a, i) =>
    known.map((b, j) => (i === j ? 1 : dot(a.totals, b.totals) / (norms[i] * norms[j]) || 0)),
  );
  const reach = (side: 'lower' | 'upper'): number => {
    const gaps = known.map((figure) => Math.abs(figure[side] - figure.estimate) / known.length);
    return Math.sqrt(Math.max(0, sum(gaps.flatMap((a, i) => gaps.map((b, j) => a * b * correlations[i][j])))));
  };
  const estimate = mean(known.map((figure) => figure.estimate));
  const counted = known.length < estimates.length ? `${known.length} of ${estimates.length}` : known.length;
  const method = `mean of ${counted} classes, MOVER on ${known[0].method.replace(/, (design effect|widened).*/, '')}`;
  return { estimate, lower: estimate - reach('lower'), upper: estimate + reach('upper'), method };
}
