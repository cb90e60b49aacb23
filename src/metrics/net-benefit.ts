import { aShare, checkOptions, isList, type Rule } from '../core/options.js';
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

/** The rule for a list of thresholds. */
export function aThresholdList(): Rule {
  return {
    allowed: 'an array of numbers above 0 and below 1',
    test: (value) => isList(value) && value.length > 0 && Array.from(value).every(aShare().test),
  };
}

/** The net benefit, at a risk, of treating these shares of the positives and of the negatives. */
export function benefitAt(risk: number, prevalence: number, tpr: number, fpr: number): number {
  return tpr * prevalence - (fpr * (1 - prevalence) * risk) / (1 - risk);
}

/** True positives per patient, less false positives weighted by the odds of the threshold (Vickers and Elkin). */
export function netBenefit(truth: Truth, probability: ArrayLike<number>, options: NetBenefitOptions = {}): NetBenefit {
  const owner = 'netBenefit';
  const given = checkOptions(owner, options, { thresholds: aThresholdList(), prevalence: aShare() });
  const [negatives, positives] = sortByClass(...checkRanking(owner, ...checkProbabilities(owner, truth, probability)));
  const { prevalence = positives.length / truth.length } = given;
  const threshold = Float64Array.from(given.thresholds ?? Array.from({ length: 99 }, (_, i) => (i + 1) / 100));
  const treated = (sorted: Float64Array, risk: number): number => 1 - countBelow(sorted, risk) / sorted.length;
  return {
    threshold,
    model: threshold.map((risk) => benefitAt(risk, prevalence, treated(positives, risk), treated(negatives, risk))),
    treatAll: threshold.map((risk) => benefitAt(risk, prevalence, 1, 1)),
  };
}
