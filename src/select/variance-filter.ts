import { makeStep, type StepDefinition, type TransformStep } from '../recipe/step.js';
import { scoreVariances } from './column-scores.js';
import { applyCut, type Cut, checkFilterOptions, cutRules, scoreColumns } from './filter.js';
import { type FilterOptions, judgedColumns } from './judged-columns.js';
import { type FilterState, selectionApplier } from './selection-apply.js';

/** Options of `varianceFilter`. With no cut, it drops only the constant columns. */
export interface VarianceFilterOptions extends FilterOptions, Cut {}

/** Ranks the columns by variance. */
export const varianceFilterDefinition: StepDefinition<VarianceFilterOptions, FilterState> = {
  applier: /* @__PURE__ */ selectionApplier('varianceFilter'),
  usesOutcome: false,
  async fit({ table }, options, { signal, warn }) {
    const positions = judgedColumns(table, options);
    const scores = await scoreColumns(table, positions, scoreVariances, signal);
    return applyCut('varianceFilter', { table, positions, scores, merit: scores }, { above: 0, ...options }, warn);
  },
};

/** Keeps the numeric columns that vary most. Variances compare only where the columns have one unit. */
export function varianceFilter(options: VarianceFilterOptions = {}): TransformStep<'varianceFilter', FilterState> {
  return makeStep('transform', varianceFilterDefinition, checkFilterOptions('varianceFilter', options, cutRules()));
}
