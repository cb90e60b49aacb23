import type { DecaySearch } from '../decay-search.js';
import type { Uncertainty } from './contrast.js';
import type { LinearState } from './linear-apply.js';

/** The tests of a fit with no ridge or lasso penalty. The lists are laid out as `coefficients` is. */
export interface WaldTests extends Partial<Uncertainty> {
  /** Standard errors, Wald statistics and two-sided p-values. NaN where there is no estimate, or no honest one. */
  readonly standardErrors: Float64Array;
  readonly z: Float64Array;
  readonly pValues: Float64Array;
  /** How the errors were made: from the likelihood, as a sandwich under weights, or cluster-robust with `group`. */
  readonly errors: 'model' | 'sandwich' | 'cluster';
  /** With fewer than 50 groups, the tests use Student's t with these degrees of freedom. */
  readonly degreesOfFreedom?: number;
  /** A 95% interval reaches this many standard errors each way. */
  readonly criticalValue: number;
}

/** How the lasso penalty was chosen. */
export interface LassoSearch {
  /** The penalties that were tried, from the one that keeps no column downwards. */
  readonly penalties: Float64Array;
  /** Each one's log loss on inner folds. It is no estimate of performance. */
  readonly scores: Float64Array;
}

/** What `logisticRegression` learnt. */
export interface LogisticRegressionState extends LinearState, Partial<WaldTests> {
  /**
   * The intercept, then the log odds per unit of each of `columns` as it was given. A column that the earlier ones
   * determine has 0. With more than two classes, one such equation follows another for each class after the first.
   */
  readonly coefficients: Float64Array;
  /** Why there are no p-values, if there are none. */
  readonly noPValues?: string;
  readonly logLik: number;
  /** For a plain fit: the AIC, the count of coefficients that the data determine, and a checksum of the outcomes. */
  readonly aic?: number;
  readonly parameters?: number;
  readonly outcomeChecksum?: number;
  /** The positions in `columns` of those that the earlier ones determine. */
  readonly aliased?: Int32Array;
  /** The columns split the classes, so a plain fit has no finite estimate. */
  readonly separated: boolean;
  /** Whether Firth's correction was made. */
  readonly firth?: boolean;
  /** The ridge penalty it was trained with. */
  readonly decay: number;
  readonly decaySearch?: DecaySearch;
  /** The lasso penalty it was trained with, if any. */
  readonly lasso?: number;
  readonly lassoSearch?: LassoSearch;
}
