import type { ModelApplier } from '../../../recipe/applier.js';
import { type LinearState, linearApplier } from './linear-apply.js';

/** What `lda` learnt. */
export interface LdaState extends LinearState {
  /** For each class after the first: the intercept, then the log odds per unit of each column as it was given. */
  readonly coefficients: Float64Array;
  /** The prior probabilities of the classes. */
  readonly priors: readonly number[];
  /** How far the covariance was shrunk towards a sphere, from 0 to 1. */
  readonly shrinkage: number;
}

/** Predicts the posterior probabilities. */
export const ldaApplier: ModelApplier<'lda', LdaState> = /* @__PURE__ */ linearApplier('lda');
