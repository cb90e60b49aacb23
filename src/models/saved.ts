import * as v from 'valibot';
import { scalingAgrees, scalingEntries } from '../preprocess/saved.js';
import { finiteNumbers, type SavedStep, savedStep } from '../recipe/saved.js';
import { ldaApplier } from './lda-apply.js';
import { type LinearState, logisticApplier } from './logistic-apply.js';
import { mlpApplier } from './mlp-apply.js';
import { weightCount } from './network.js';

/** The steps of this folder. */
export function savedModelSteps(): SavedStep[] {
  return [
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
        { ...scalingEntries(), weights: finiteNumbers(), bias: v.pipe(v.number(), v.finite()) },
        (state) => scalingAgrees(state) && state.weights.length === state.columns.length,
      ),
    ),
  ];
}
