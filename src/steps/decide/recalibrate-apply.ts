import { logistic } from '../../core/logistic.js';
import { finiteLogOdds } from '../../metrics/calibration-line.js';
import type { FittedStep, ModelApplier } from '../../recipe/applier.js';
import { predictFitted, wrapperApplier } from '../../recipe/fitted.js';
import { finiteNumber, fittedStep, stateSchema } from '../../recipe/state-schema.js';
/** What `recalibrate` learnt: new log odds = intercept + slope x old log odds. */
export interface RecalibrateState {
  readonly intercept: number;
  readonly slope: number;
  readonly model: FittedStep;
}

/** Passes the model's probabilities through the learnt line. */
export const recalibrateApplier: ModelApplier<'recalibrate', RecalibrateState> = /* @__PURE__ */ wrapperApplier({
  kind: 'recalibrate',
  schema: () => stateSchema({ intercept: finiteNumber(), slope: finiteNumber(), model: fittedStep() }),
  predict: ({ intercept, slope, model }, table, context) =>
    finiteLogOdds(predictFitted(model, table, context)).map((logOdds) => logistic(intercept + slope * logOdds)),
});
