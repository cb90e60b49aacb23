import type { ModelApplier } from '../../../recipe/applier.js';
import { type LinearState, linearApplier } from './linear-apply.js';

/** What `lda` learnt. */
export interface LdaState extends LinearState {
  /** The intercept, then the log odds per unit of each column as it was given. */
  readonly coefficients: Float64Array;
  /** The prior probabilities of the negative and the positive class. */
  readonly priors: readonly [number, number];
  /** How far the covariance was shrunk towards a sphere, from 0 to 1. */
  readonly shrinkage: number;
}

/** Predicts the posterior probability of the positive class. */
export const ldaApplier: ModelApplier<'lda', LdaState> = /* @__PURE__ */ linearApplier('lda');
