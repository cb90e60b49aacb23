import * as v from 'valibot';
import { scalingAgrees, scalingEntries } from '../preprocess/saved.js';
import { finiteNumber, finiteNumbers, type SavedStep, savedStep } from '../recipe/saved.js';
import { grnnApplier } from './grnn-apply.js';
import { ldaApplier } from './lda-apply.js';
import { type LinearState, logisticApplier } from './logistic-apply.js';
import { mlpApplier } from './mlp-apply.js';
import { weightCount } from './network.js';

/** The steps of this folder. */
export function savedModelSteps(): SavedStep[] {
  return [
    savedStep(
      grnnApplier,
      {
        ...scalingEntries(),
        inputs: finiteNumbers(),
        targets: finiteNumbers(),
        weights: finiteNumbers(),
        rows: v.instance(Int32Array),
        spread: v.pipe(v.number(), v.gtValue(0)),
        calibration: v.optional(v.object({ intercept: v.number(), slope: v.number() })),
      },
      (state) =>
        scalingAgrees(state) &&
        state.inputs.length > 0 &&
        state.inputs.length === state.rows.length * state.columns.length &&
        [state.targets, state.weights].every(({ length }) => length === state.rows.length) &&
        state.weights.every((weight) => weight > 0),
    ),
    savedStep(
      mlpApplier,
      {
        ...scalingEntries(),
        hidden: v.pipe(v.number(), v.integer(), v.minValue(1)),
        activation: v.picklist(['tanh', 'logsig']),
        networks: v.pipe(v.array(v.looseObject({ weights: finiteNumbers() })), v.minLength(1)),
      },
      (state) =>
        scalingAgrees(state) &&
        state.networks.every(({ weights }) => weights.length === weightCount(state.columns.length, state.hidden)),
    ),
    ...[logisticApplier, ldaApplier].map((applier) =>
      savedStep<LinearState, v.ObjectEntries>(
        applier,
        { ...scalingEntries(), weights: finiteNumbers(), bias: finiteNumber() },
        (state) => scalingAgrees(state) && state.weights.length === state.columns.length,
      ),
    ),
  ];
}
