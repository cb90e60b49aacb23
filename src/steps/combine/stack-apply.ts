import * as v from 'valibot';
import { addScaled } from '../../core/arrays.js';
import type { Scores } from '../../core/scores.js';
import type { FittedStep, ModelApplier } from '../../recipe/applier.js';
import { featuresOf, needsOf, predictFitted } from '../../recipe/fitted.js';
import { finiteNumber, finiteNumbers, fittedStep, stateSchema } from '../../recipe/state-schema.js';
import { type LogOddsPool, logitsOf, poolLogits } from './log-odds-pool.js';

/** What `stack` learnt. */
export interface StackState {
  /** Each recipe's weight. They are never negative, and add up to 1. */
  readonly weights: Float64Array;
  /** Present if the stack pools log odds. */
  readonly pool?: LogOddsPool;
  /** Each recipe's log loss on the inner folds. */
  readonly scores: Float64Array;
  /** The weighted average's log loss on those folds. The weights were fitted to it, so it is no estimate of performance. */
  readonly searchScore: number;
  /** The recipes with a weight above 0, fitted on all the rows. */
  readonly models: readonly FittedStep[];
}

const usedWeights = ({ weights }: StackState): Float64Array => weights.filter((weight) => weight > 0);
const union = (lists: readonly (readonly string[])[]): string[] => [...new Set(lists.flat())];

/** The weighted average of several models' scores, or with a `pool`, of their log odds. */
export function weightedAverage(weights: Float64Array, scores: readonly Scores[], pool?: LogOddsPool): Scores {
  if (pool)
    return poolLogits(
      weights,
      pool,
      scores.map((each) => logitsOf(each, pool.priors.length)),
    );
  const total = new Float64Array(scores[0].length);
  for (const [i, weight] of weights.entries()) addScaled(total, total, weight, scores[i]);
  return total.map((probability) => Math.min(1, probability));
}

/** Averages the models' probabilities, or their log odds. */
export const stackApplier: ModelApplier<'stack', StackState> = {
  kind: 'stack',
  schema: () =>
    stateSchema<StackState>(
      {
        weights: finiteNumbers(),
        models: v.array(fittedStep()),
        pool: v.optional(v.object({ slope: finiteNumber(), priors: finiteNumbers() })),
      },
      (state) => state.models.length > 0 && state.models.length === usedWeights(state).length,
    ),
  predict(state, table, context) {
    return weightedAverage(
      usedWeights(state),
      state.models.map((model) => predictFitted(model, table, context)),
      state.pool,
    );
  },
  needs: ({ models }) => union(models.map((model) => needsOf(model))),
  features: ({ models }) => union(models.map(featuresOf)),
  inner: ({ models }) => models,
};
