import { extent, mean } from '../core/arrays.js';
import { quantileInPlace } from '../core/quantile.js';
import { lowess } from '../core/special/lowess.js';
import { checkProbabilities, checkRanking, type Truth } from './check.js';

/** Observed against predicted risk as a smooth curve, and how far that lies from the diagonal. */
export interface SmoothCalibration {
  /** Each distinct probability, lowest first. */
  readonly predicted: Float64Array;
  /** The smoothed share of positives there. Near the ends it can stray a little outside 0 to 1. */
  readonly observed: Float64Array;
  /** The mean, over the patients, of the gap between the two. It is also called Eavg, or the integrated calibration index. */
  readonly meanAbsoluteError: number;
  /** The gap that 90% of the patients are within. */
  readonly e90: number;
  /** The greatest gap. */
  readonly maxError: number;
}

/** A calibration curve that needs no bins: a lowess of the outcome on the probability, as in Harrell's `val.prob`. */
export function smoothCalibration(truth: Truth, probability: ArrayLike<number>): SmoothCalibration {
  const owner = 'smoothCalibration';
  const [labels, values] = checkRanking(owner, ...checkProbabilities(owner, truth, probability));
  const { x, y } = lowess(values, labels);
  const errors = x.map((value, i) => Math.abs(value - y[i]));
  const isFirst = (_: number, i: number): boolean => x[i] !== x[i - 1];
  return {
    predicted: x.filter(isFirst),
    observed: y.filter(isFirst),
    meanAbsoluteError: mean(errors),
    maxError: extent(errors)[1],
    e90: quantileInPlace(errors, 0.9),
  };
}
