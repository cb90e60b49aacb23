import { mean } from '../core/arrays.js';
import { checkOption, checkOptions } from '../core/options.js';
import type { Label } from '../core/target.js';
import { tableFromColumns } from '../data/build.js';
import type { Table } from '../data/table.js';
import { countConfusion } from '../metrics/confusion.js';
import { confusionEstimates } from '../metrics/confusion-estimates.js';
import { aThresholdList, benefitAt } from '../metrics/net-benefit.js';
import { shiftPrevalence } from '../metrics/prevalence.js';
import { sharesOf } from './intervals.js';
import { aLabelOf, aValidation, inflationOf, type Performance, readClass, statedPrevalence } from './performance.js';

/** Options of `thresholdTable`. */
export interface ThresholdTableOptions {
  /** The probabilities from which a patient is called positive. Default 0.05, 0.1, 0.2, …, 0.9, and for a rare class 0.01 and 0.02. */
  thresholds?: ArrayLike<number>;
  /** The class to detect. It is needed with three or more; of two, the default is the positive one. */
  label?: Label;
}

const OWNER = 'thresholdTable';
const FIGURES = [
  'sensitivity',
  'specificity',
  'ppv',
  'npv',
  'positiveLikelihoodRatio',
  'negativeLikelihoodRatio',
] as const;
const USUAL_THRESHOLDS = [0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
const RARE_BELOW = 0.1;

// A table holds no infinities, and a ratio over an empty cell has no estimate to report.
const finite = (value: number): number => (Number.isFinite(value) ? value : NaN);

/**
 * What calling patients positive from each of several probabilities would do, on a validation's held-out rows. Each
 * figure has 95% limits in the columns `…Lower` and `…Upper`. With a stated prevalence, the predictive values, the
 * share called positive and the net benefit are for it, and `risk` is what the threshold means there.
 */
export function thresholdTable(validation: Performance, options: ThresholdTableOptions = {}): Table {
  checkOption(OWNER, 'validation', validation, aValidation());
  const given = checkOptions(OWNER, options, { thresholds: aThresholdList(), label: aLabelOf(validation) });
  const heldOut = readClass(OWNER, validation, given.label);
  const { outcome, probability } = heldOut;
  const inSample = mean(outcome);
  const stated = statedPrevalence(validation, given.label);
  const prevalence = stated ?? inSample;
  const { thresholds = inSample < RARE_BELOW ? [0.01, 0.02, ...USUAL_THRESHOLDS] : USUAL_THRESHOLDS } = given;
  const rows = Array.from(thresholds, (threshold): Record<string, number> => {
    const predicted = probability.map((value) => Number(value >= threshold));
    const shares = sharesOf({ ...heldOut, predicted }, inflationOf(validation));
    const figures = confusionEstimates(countConfusion(outcome, predicted, 1), shares, stated);
    const tpr = figures.sensitivity.estimate;
    const fpr = 1 - figures.specificity.estimate;
    const risk = stated ? shiftPrevalence(threshold, { from: inSample, to: stated }) : threshold;
    const withLimits = FIGURES.flatMap((name) => [
      [name, figures[name].estimate],
      [`${name}Lower`, figures[name].lower],
      [`${name}Upper`, figures[name].upper],
    ]);
    return {
      threshold,
      risk,
      calledPositive: prevalence * tpr + (1 - prevalence) * fpr,
      ...Object.fromEntries(withLimits),
      netBenefit: benefitAt(risk, prevalence, tpr, fpr),
      netBenefitTreatAll: benefitAt(risk, prevalence, 1, 1),
    };
  });
  const columns = Object.keys(rows[0]).map((name) => [name, Float64Array.from(rows, (row) => finite(row[name]))]);
  return tableFromColumns(Object.fromEntries(columns));
}
