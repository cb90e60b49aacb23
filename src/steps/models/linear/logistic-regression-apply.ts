import type { ModelApplier } from '../../../recipe/applier.js';
import type { DecaySearch } from '../decay-search.js';
import { type LinearState, linearApplier } from './linear-apply.js';

/** What `logisticRegression` learnt. Its lists start with the intercept and go on in the order of `columns`. */
export interface LogisticRegressionState extends LinearState {
  /** Log odds per unit of each column as it was given. A column that the earlier ones determine has 0. */
  readonly coefficients: Float64Array;
  /** For a plain fit: standard errors, Wald statistics and two-sided p-values. NaN where there is no estimate. */
  readonly standardErrors?: Float64Array;
  readonly z?: Float64Array;
  readonly pValues?: Float64Array;
  readonly aic?: number;
  readonly logLik: number;
  /** The columns split the classes, so a plain fit has no finite estimate. */
  readonly separated: boolean;
  /** The decay it was trained with. */
  readonly decay: number;
  readonly decaySearch?: DecaySearch;
}

/** Predicts with the fitted coefficients. */
export const logisticRegressionApplier: ModelApplier<'logisticRegression', LogisticRegressionState> =
  /* @__PURE__ */ linearApplier('logisticRegression');
