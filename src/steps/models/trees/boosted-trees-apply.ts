import * as v from 'valibot';
import type { ModelApplier } from '../../../recipe/applier.js';
import { finiteNumbers } from '../../../recipe/state-schema.js';
import { scoresFromSums, suitsIntercepts } from '../log-odds.js';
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

/** Adds up the trees' log odds. */
export const boostedTreesApplier: ModelApplier<'boostedTrees', BoostedTreesState> = {
  kind: 'boostedTrees',
  schema: () =>
    ensembleSchema<BoostedTreesState>({ intercepts: finiteNumbers(), rounds: v.number() }, ({ width, intercepts }) =>
      suitsIntercepts(width, intercepts),
    ),
  needs: ensembleColumns,
  levels: ensembleLevels,
  predict: (state, table, { warn }) =>
    scoresFromSums(sumLeaves(state, table, warn).sums, state.width, state.intercepts),
};
