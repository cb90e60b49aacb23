import { DxError } from '../core/errors.js';
import { logistic, logit } from '../core/logistic.js';
import { aShare, checkOption, checkOptions } from '../core/options.js';
import { vectorise } from '../core/sample.js';

/** Options of `shiftPrevalence`. */
export interface ShiftPrevalenceOptions {
  /** The share of positives among the training rows. */
  from: number;
  /** Their share where the model is used. */
  to: number;
}

const OWNER = 'shiftPrevalence';

/** The risk where the disease is rarer or commoner than in training, by Bayes' rule. Each class must look the same there. */
export function shiftPrevalence(probability: number, options: ShiftPrevalenceOptions): number;
/** The same for several patients. */
export function shiftPrevalence(probability: ArrayLike<number>, options: ShiftPrevalenceOptions): Float64Array;
export function shiftPrevalence(
  probability: number | ArrayLike<number>,
  options: ShiftPrevalenceOptions,
): number | Float64Array {
  const { from, to } = checkOptions(OWNER, options, { from: aShare(), to: aShare() });
  for (const [name, share] of Object.entries({ from, to })) checkOption(OWNER, name, share, aShare());
  const shifted = (value: number): number => {
    if (value >= 0 && value <= 1) return logistic(logit(value) + logit(to) - logit(from));
    throw new DxError('BAD_DATA', `${OWNER} takes probabilities from 0 to 1, but was given ${value}.`, {
      option: 'probability',
    });
  };
  return vectorise(OWNER, (values) => values.map(shifted))(probability as ArrayLike<number>);
}
