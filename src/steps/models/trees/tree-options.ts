import { aFraction, oneOf, type Rules, wholeNumber } from '../../../core/options.js';

/** The options that `forest` and `boostedTrees` share. */
export interface TreeOptions {
  /** The fewest patients in a leaf. Default 5. With fewer, a saved model says more about single patients. */
  minLeaf?: number;
  /** Whether each input offers its `best` cut, or one drawn at `random`, which gives a smoother model. Default `best`. */
  splits?: 'best' | 'random';
  /** The share of the rows that each tree learns from. Default 0.632, or all for a forest with random splits. */
  rowShare?: number;
  /**
   * The share of the inputs that a forest tries at each split (default: the square root of their count), or that a
   * boosted tree may use (default: half, and at least eight).
   */
  featureShare?: number;
}

/** As many distinct rows as a bootstrap sample holds. Drawing without repeats keeps `minLeaf` a count of patients. */
export const BOOTSTRAP_SHARE = 0.632;

/** The rules of those options. */
export function treeRules(): Rules<TreeOptions> {
  return { minLeaf: wholeNumber(1), splits: oneOf('best', 'random'), rowShare: aFraction(), featureShare: aFraction() };
}
