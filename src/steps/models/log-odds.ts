import { softmaxRows } from '../../core/logistic.js';
import type { Scores } from '../../core/scores.js';
import { gradeScores } from './linear/linear-apply.js';

/** Whether so many sums a row suit these intercepts: one for each, or one for all of them. */
export function suitsIntercepts(width: number, { length }: Float64Array): boolean {
  return length > 0 && width !== 2 && (width === length || width === 1);
}

/**
 * The probabilities of rows with `width` sums each, which it may overwrite. A sum plus its intercept is the logit of a
 * class. One sum plus each of several intercepts is the log odds of being above each grade.
 */
export function scoresFromSums(sums: Float64Array, width: number, intercepts: Float64Array): Scores {
  if (width < intercepts.length) return gradeScores(sums, intercepts);
  for (let at = 0; at < sums.length; at++) sums[at] += intercepts[at % width];
  return softmaxRows(sums, width);
}
