import { logistic } from '../core/logistic.js';
import type { Scaling } from '../preprocess/scale-apply.js';
import type { Applier } from '../recipe/fitted.js';
import { predictInChunks } from './design.js';
import { type Architecture, networkLogOdds } from './network.js';

/** One trained network. */
export interface TrainedNetwork {
  /** For each hidden unit its weights on the scaled inputs and its bias; then the output's weights and its bias. */
  readonly weights: Float64Array;
  /** The summed loss plus the decay term, at these weights. */
  readonly objective: number;
  /** The objective at the start and after each epoch. */
  readonly history: Float64Array;
  /** With early stopping, the mean loss of the held-back rows at the same times. */
  readonly validationHistory: Float64Array;
  readonly stoppedBy: 'tolerance' | 'validation' | 'epochs';
}

/** How a model's decay was chosen, if it was. */
export interface DecaySearch {
  readonly decays: Float64Array;
  /** Each decay's log loss on inner folds. It is no estimate of performance. */
  readonly scores: Float64Array;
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
export const mlpApplier: Applier<MlpState> = {
  kind: 'mlp',
  needs: ({ columns }) => columns,
  predict: (state, table) =>
    predictInChunks('mlp', table, state, (design) => {
      const total = new Float64Array(design.rowCount);
      for (const logOdds of networkLogOdds(
        design,
        state,
        state.networks.map(({ weights }) => weights),
      )) {
        for (let row = 0; row < total.length; row++) total[row] += logistic(logOdds[row]);
      }
      return total.map((sum) => sum / state.networks.length);
    }),
};
