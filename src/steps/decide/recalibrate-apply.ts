import { finiteLogOdds } from '../../metrics/calibration-line.js';
import type { FittedStep, ModelApplier } from '../../recipe/applier.js';
import { predictFitted, wrapperApplier } from '../../recipe/fitted.js';
import { fittedStep, stateSchema } from '../../recipe/state-schema.js';
import { applyClassLines, type ClassLines, classLineEntries } from '../models/class-lines.js';

/** What `recalibrate` learnt: new log odds = intercept + slope x old log odds. */
export interface RecalibrateState extends ClassLines {
  readonly model: FittedStep;
}

/** Passes the model's probabilities through the learnt line. */
export const recalibrateApplier: ModelApplier<'recalibrate', RecalibrateState> = /* @__PURE__ */ wrapperApplier({
  kind: 'recalibrate',
  schema: () => stateSchema({ ...classLineEntries(), model: fittedStep() }),
  oddsFactor: () => 1,
  predict: (state, table, context) => applyClassLines(state, finiteLogOdds(predictFitted(state.model, table, context))),
});
