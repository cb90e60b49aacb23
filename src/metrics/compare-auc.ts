import { mean, sum, variance } from '../core/arrays.js';
import { normalCdf } from '../core/special/normal-cdf.js';
import { checkRanking, type Truth } from './check.js';
import { type Estimate, normalEstimate } from './estimate.js';
import { rowPlacements } from './roc-area.js';
import { partByClass } from './sort.js';

/** One figure minus another, with a test of whether that is zero. */
export interface Difference extends Estimate {
  readonly z: number;
  /** Two-sided. */
  readonly pValue: number;
}

/** The normal interval and test of a difference with a known variance. */
export function normalDifference(estimate: number, spread: number, method: string): Difference {
  const z = estimate === 0 && spread === 0 ? 0 : estimate / Math.sqrt(spread);
  return { ...normalEstimate(estimate, spread, method), z, pValue: 2 * normalCdf(-Math.abs(z)) };
}

/** DeLong's paired test: the AUC of scores `a` minus that of scores `b`, on the same rows. */
export function compareAuc(truth: Truth, a: ArrayLike<number>, b: ArrayLike<number>): Difference {
  const [labels, first] = checkRanking('compareAuc', truth, a);
  const ofSecond = rowPlacements(...checkRanking('compareAuc', labels, b));
  const gaps = rowPlacements(labels, first).map((placement, i) => placement - ofSecond[i]);
  const byClass = partByClass(labels, gaps);
  const spread = sum(byClass.map((ofClass) => variance(ofClass) / ofClass.length));
  return normalDifference(mean(byClass[1]), spread, 'DeLong, paired');
}
