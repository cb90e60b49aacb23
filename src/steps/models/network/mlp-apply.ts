import * as v from 'valibot';
import { addScaled } from '../../../core/arrays.js';
import { softmaxRows } from '../../../core/logistic.js';
import type { ModelApplier, StateSchema } from '../../../recipe/applier.js';
import { finiteNumbers } from '../../../recipe/state-schema.js';
import { type Scaling, scalingSchema } from '../../preprocess/scale-apply.js';
import type { DecaySearch } from '../decay-search.js';
import { predictInChunks } from '../design.js';
import { type Architecture, networkLogits, weightCount } from './network.js';

/** One trained network. */
export interface TrainedNetwork {
  /** For each hidden unit its weights on the scaled inputs and its bias; then each output's weights and its bias. */
  readonly weights: Float64Array;
  /** The summed loss plus the decay term, at these weights. */
  readonly objective: number;
  /** The objective at the start and after each epoch. */
  readonly history: Float64Array;
  /** With early stopping, the mean loss of the held-back rows at the same times. */
  readonly validationHistory: Float64Array;
  readonly stoppedBy: 'tolerance' | 'validation' | 'epochs';
}

/** What `mlp` learnt. */
export interface MlpState extends Scaling, Architecture {
  /** The decay it was trained with. */
  readonly decay: number;
  readonly decaySearch?: DecaySearch;
  /** One network for each start. */
  readonly networks: readonly TrainedNetwork[];
  /** The first network's `history`. */
  readonly history: Float64Array;
  /** Whether every network stopped before running out of epochs. */
  readonly converged: boolean;
}

/** Averages the networks' probabilities. */
export const mlpPredictor: ModelApplier<'mlp', MlpState> = {
  kind: 'mlp',
  needs: ({ columns }) => columns,
  predict: (state, table) =>
    predictInChunks('mlp', table, state, (design) => {
      const { outputs = 1, networks } = state;
      const total = new Float64Array(design.rowCount * outputs);
      const weights = networks.map((network) => network.weights);
      for (const logits of networkLogits(design, state, weights))
        addScaled(total, total, 1, softmaxRows(logits, outputs));
      return total.map((sum) => sum / networks.length);
    }),
};

function schema(): StateSchema {
  return scalingSchema<MlpState>(
    {
      hidden: v.pipe(v.number(), v.integer(), v.minValue(1)),
      activation: v.picklist(['tanh', 'logsig']),
      outputs: v.optional(v.pipe(v.number(), v.integer(), v.minValue(3))),
      networks: v.pipe(v.array(v.looseObject({ weights: finiteNumbers() })), v.minLength(1)),
    },
    (state) =>
      state.networks.every(
        ({ weights }) => weights.length === weightCount(state.columns.length, state.hidden, state.outputs),
      ),
  );
}

/** The same for a model file. The schema stands apart so that a page which only trains a network bundles no valibot. */
export const mlpApplier: ModelApplier<'mlp', MlpState> = /* @__PURE__ */ Object.assign({ schema }, mlpPredictor);
