import type { FittedStep, ModelApplier } from '../../recipe/applier.js';
import { wrapperApplier } from '../../recipe/fitted.js';
import { finiteNumber, fittedStep, stateSchema } from '../../recipe/state-schema.js';
/** What `decisionThreshold` learnt. */
export interface DecisionThresholdState {
  /** The probability from which a row is called positive. */
  readonly threshold: number;
  readonly model: FittedStep;
}

/** Keeps the model's probabilities, and moves the point at which they are called positive. */
export const decisionThresholdApplier: ModelApplier<'decisionThreshold', DecisionThresholdState> =
  /* @__PURE__ */ wrapperApplier({
    kind: 'decisionThreshold',
    schema: () => stateSchema({ threshold: finiteNumber(), model: fittedStep() }),
    threshold: ({ threshold }) => threshold,
  });
