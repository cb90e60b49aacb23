import { aList, aShare, checkOptions } from '../core/options.js';
import { countBelow } from '../core/quantile.js';
import { checkProbabilities, checkRanking, type Truth } from './check.js';
import { sortByClass } from './sort.js';

/** Options of `netBenefit`. */
export interface NetBenefitOptions {
  /** The risks at which one would act. Default 0.01, 0.02, …, 0.99. */
  thresholds?: ArrayLike<number>;
  /** The share of positives where the test will be used. Default: that of the rows. */
  prevalence?: number;
}

/** A decision curve. Treating nobody has a net benefit of 0. */
export interface NetBenefit {
  readonly threshold: Float64Array;
  /** Of treating those whose probability is at or above the threshold. */
  readonly model: Float64Array;
  /** Of treating everyone. */
  readonly treatAll: Float64Array;
}

/** True positives per patient, less false positives weighted by the odds of the threshold (Vickers and Elkin). */
export function netBenefit(truth: Truth, probability: ArrayLike<number>, options: NetBenefitOptions = {}): NetBenefit {
  const owner = 'netBenefit';
  const shares = {
    allowed: 'an array of numbers above 0 and below 1',
    test: (value: unknown) => aList().test(value) && Array.from(value as unknown[]).every(aShare().test),
  };
  const given = checkOptions(owner, options, { thresholds: shares, prevalence: aShare() });
  const [negatives, positives] = sortByClass(...checkRanking(owner, ...checkProbabilities(owner, truth, probability)));
  const { prevalence = positives.length / truth.length } = given;
  const threshold = Float64Array.from(given.thresholds ?? Array.from({ length: 99 }, (_, i) => (i + 1) / 100));
  const treated = (sorted: Float64Array, risk: number): number => 1 - countBelow(sorted, risk) / sorted.length;
  const benefit = (risk: number, tpr: number, fpr: number): number =>
    tpr * prevalence - (fpr * (1 - prevalence) * risk) / (1 - risk);
  return {
    threshold,
    model: threshold.map((risk) => benefit(risk, treated(positives, risk), treated(negatives, risk))),
    treatAll: threshold.map((risk) => benefit(risk, 1, 1)),
  };
}
