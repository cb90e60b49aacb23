import type { FittedStep, ModelApplier } from '../../recipe/applier.js';
import { oddsFactorOf, wrapperApplier } from '../../recipe/fitted.js';
import { finiteNumber, fittedStep, stateSchema } from '../../recipe/state-schema.js';

/** What `classWeights` learnt. */
export interface ClassWeightsState {
  /** The weight of a negative row and of a positive one. Of more classes, of the first and the last. */
  readonly negativeWeight: number;
  readonly positiveWeight: number;
  /** The weight of a row of each class. Over the training rows they average 1. */
  readonly weights?: Float64Array;
  readonly model: FittedStep;
}

/** Predicts with the model that was trained on weighted rows. */
export const classWeightsApplier: ModelApplier<'classWeights', ClassWeightsState> = /* @__PURE__ */ wrapperApplier({
  kind: 'classWeights',
  schema: () => stateSchema({ negativeWeight: finiteNumber(), positiveWeight: finiteNumber(), model: fittedStep() }),
  oddsFactor: ({ negativeWeight, positiveWeight, model }) => (positiveWeight / negativeWeight) * oddsFactorOf(model),
});
