import type { RegressionEstimates } from '../../../recipe/regression-estimates.js';
import type { DecaySearch } from '../decay-search.js';
import type { LinearState } from './linear-apply.js';

/** How the lasso penalty was chosen. */
export interface LassoSearch {
  /** The penalties that were tried, from the one that keeps no column downwards. */
  readonly penalties: Float64Array;
  /** Each one's log loss on inner folds. It is no estimate of performance. */
  readonly scores: Float64Array;
}

/** What `logisticRegression` learnt. */
export interface LogisticRegressionState extends LinearState, RegressionEstimates {
  /** The ridge penalty it was trained with. */
  readonly decay: number;
  readonly decaySearch?: DecaySearch;
  /** The lasso penalty it was trained with, if any. */
  readonly lasso?: number;
  readonly lassoSearch?: LassoSearch;
}
