import { addScaled } from '../core/arrays.js';
import { type Applier, type FittedStep, featuresOf, needsOf, predictFitted, thresholdOf } from './fitted.js';

/** What `stack` learnt. */
export interface StackState {
  /** Each recipe's weight. They are never negative, and add up to 1. */
  readonly weights: Float64Array;
  /** Each recipe's log loss on the inner folds. */
  readonly scores: Float64Array;
  /** The weighted average's log loss on those folds. The weights were fitted to it, so it is no estimate of performance. */
  readonly searchScore: number;
  /** The recipes with a weight above 0, fitted on all the rows. */
  readonly models: readonly FittedStep[];
}

const usedWeights = ({ weights }: StackState): Float64Array => weights.filter((weight) => weight > 0);
const union = (lists: readonly (readonly string[])[]): string[] => [...new Set(lists.flat())];

/** Averages the models' probabilities, and their thresholds. */
export const stackApplier: Applier<StackState> = {
  kind: 'stack',
  predict(state, table, context) {
    const total = new Float64Array(table.rowCount);
    usedWeights(state).forEach((weight, i) => {
      addScaled(total, total, weight, predictFitted(state.models[i], table, context));
    });
    return total.map((probability) => Math.min(1, probability));
  },
  needs: ({ models }) => union(models.map((model) => needsOf(model))),
  features: ({ models }) => union(models.map(featuresOf)),
  parts: ({ models }) => models,
  // Summed as offsets, so that equal thresholds come through exactly.
  threshold(state) {
    const thresholds = state.models.map(thresholdOf);
    return usedWeights(state).reduce(
      (total, weight, i) => total + weight * (thresholds[i] - thresholds[0]),
      thresholds[0],
    );
  },
};
