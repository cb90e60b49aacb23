import * as v from 'valibot';
import type { FittedStep, ModelApplier } from '../../recipe/applier.js';
import { wrapperApplier } from '../../recipe/fitted.js';
import { fittedStep, stateSchema } from '../../recipe/state-schema.js';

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
export const tuneApplier: ModelApplier<'tune', TuneState> = /* @__PURE__ */ wrapperApplier({
  kind: 'tune',
  schema: () => stateSchema({ chosen: v.number(), model: fittedStep() }),
});
