import { type Applier, type FittedStep, handingOver } from './fitted.js';

/** What `tune` learnt. */
export interface TuneState {
  /** The index of the recipe that won. */
  readonly chosen: number;
  /** Each recipe's mean over the inner folds. */
  readonly scores: Float64Array;
  /** The winner's score. It was picked for being best, so it is no estimate of performance. */
  readonly searchScore: number;
  /** The winner, fitted on all the rows. */
  readonly model: FittedStep;
}

/** Predicts with the chosen recipe. */
export const tuneApplier: Applier<TuneState> = /* @__PURE__ */ handingOver('tune');
