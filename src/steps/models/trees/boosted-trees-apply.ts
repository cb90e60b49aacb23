import * as v from 'valibot';
import { logistic, softmaxRows } from '../../../core/logistic.js';
import type { Scores } from '../../../core/scores.js';
import type { ModelApplier } from '../../../recipe/applier.js';
import { finiteNumbers } from '../../../recipe/state-schema.js';
import { type Ensemble, ensembleColumns, ensembleLevels, ensembleSchema, sumLeaves } from './ensemble-apply.js';

/** What `boostedTrees` learnt. A leaf holds a change in the log odds: one for each class, if they have no order. */
export interface BoostedTreesState extends Ensemble {
  /** Added to the sum of the leaves: for each class, or with one value to a leaf, for being above each class. */
  readonly intercepts: Float64Array;
  /** The count of trees. */
  readonly rounds: number;
  /** If inner folds chose the rounds: their log loss after every fifth. It is no estimate of performance. */
  readonly searchScores?: Float64Array;
}

/** The probabilities of rows with these sums of leaves, which it may overwrite. */
export function boostedProbabilities(sums: Float64Array, width: number, intercepts: Float64Array): Scores {
  if (width === intercepts.length) {
    for (let at = 0; at < sums.length; at++) sums[at] += intercepts[at % width];
    softmaxRows(sums, width);
    return sums;
  }
  const classes = intercepts.length + 1;
  const scores = new Float64Array(classes * sums.length);
  for (let row = 0; row < sums.length; row++) {
    let atLeast = 1;
    for (let k = 0; k < classes; k++) {
      const above = k < intercepts.length ? Math.min(atLeast, logistic(sums[row] + intercepts[k])) : 0;
      scores[row * classes + k] = atLeast - above;
      atLeast = above;
    }
  }
  return scores;
}

/** Adds up the trees' log odds. */
export const boostedTreesApplier: ModelApplier<'boostedTrees', BoostedTreesState> = {
  kind: 'boostedTrees',
  schema: () =>
    ensembleSchema<BoostedTreesState>(
      { intercepts: finiteNumbers(), rounds: v.number() },
      ({ width, intercepts }) => width === intercepts.length || (width === 1 && intercepts.length > 1),
    ),
  needs: ensembleColumns,
  levels: ensembleLevels,
  predict: (state, table) => boostedProbabilities(sumLeaves(state, table).sums, state.width, state.intercepts),
};
