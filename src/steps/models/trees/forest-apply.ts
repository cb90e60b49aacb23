import { sum } from '../../../core/arrays.js';
import type { ModelApplier } from '../../../recipe/applier.js';
import { type Ensemble, ensembleColumns, ensembleLevels, ensembleSchema, sumLeaves } from './ensemble-apply.js';

/** What `forest` learnt. A leaf holds the share of positive rows, or with more classes the share of each. */
export type ForestState = Ensemble;

/** Averages the trees' class shares. */
export const forestApplier: ModelApplier<'forest', ForestState> = {
  kind: 'forest',
  schema: () =>
    ensembleSchema({}, ({ leaves, width }) => width !== 2 && leaves.every((share) => share >= 0 && share <= 1)),
  needs: ensembleColumns,
  levels: ensembleLevels,
  predict(state, table, { warn }) {
    const { width } = state;
    const { sums, trees } = sumLeaves(state, table, warn);
    // Half a vote for every class keeps a unanimous forest from claiming certainty.
    if (width === 1) return sums.map((votes) => (votes + 0.5) / (trees + 1));
    for (let start = 0; start < sums.length; start += width) {
      const total = sum(sums.subarray(start, start + width)) + 0.5 * width;
      for (let at = start; at < start + width; at++) sums[at] = (sums[at] + 0.5) / total;
    }
    return sums;
  },
};
