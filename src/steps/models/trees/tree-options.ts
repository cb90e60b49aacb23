import { aFraction, oneOf, type Rules, wholeNumber } from '../../../core/options.js';

/** The options that `forest` and `boostedTrees` share. */
export interface TreeOptions {
  /** The fewest training rows in a leaf. Default 5. With fewer, a saved model says more about single patients. */
  minLeaf?: number;
  /** Whether each input offers its `best` cut, or one drawn at `random`, which gives a smoother model. Default `best`. */
  splits?: 'best' | 'random';
  /** The share of the rows that each tree learns from. Default 0.632, or all for a forest with random splits. */
  rowShare?: number;
  /** The share of the inputs tried at each split of a forest (default: their square root), or by each boosted tree (0.5). */
  featureShare?: number;
}

/** As many distinct rows as a bootstrap sample holds. Drawing without repeats keeps `minLeaf` a count of patients. */
export const BOOTSTRAP_SHARE = 0.632;

/** The rules of those options. */
export function treeRules(): Rules<TreeOptions> {
  return { minLeaf: wholeNumber(1), splits: oneOf('best', 'random'), rowShare: aFraction(), featureShare: aFraction() };
}
