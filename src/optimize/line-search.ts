import { addScaled } from '../core/arrays.js';
import type { Problem } from './problem.js';

const SUFFICIENT_DECREASE = 1e-3;
const MOST_TRIALS = 30;

/**
 * Backtracks from a whole step along a downhill direction until the value falls enough (Armijo), shrinking by
 * quadratic interpolation. Leaves the accepted point and its gradient in `trial` and `trialGradient`, and returns its
 * value; NaN if no step helps.
 */
export function backtrack(
  problem: Problem,
  point: Float64Array,
  value: number,
  direction: Float64Array,
  slope: number,
  trial: Float64Array,
  trialGradient: Float64Array,
): number {
  let length = 1;
  for (let attempt = 0; attempt < MOST_TRIALS; attempt++) {
    addScaled(trial, point, length, direction);
    const reached = problem.evaluate(trial, trialGradient);
    if (reached <= value + SUFFICIENT_DECREASE * length * slope && reached < value) return reached;
    const shrink = (-slope * length) / (2 * (reached - value - slope * length));
    length *= shrink > 0.1 ? Math.min(shrink, 0.5) : 0.1;
    if (!(-slope * length > Number.EPSILON * Math.abs(value))) break;
  }
  return NaN;
}
