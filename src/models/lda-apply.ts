import type { Applier } from '../recipe/fitted.js';
import { type LinearState, predictLinear } from './logistic-apply.js';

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
export const ldaApplier: Applier<LdaState> = {
  kind: 'lda',
  needs: ({ columns }) => columns,
  predict: (state, table) => predictLinear('lda', state, table),
};
