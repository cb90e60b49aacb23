import { defineStep, type TransformFactory } from '../../../recipe/define-step.js';
import { type FilterOptions, judgedColumns } from '../judged-columns.js';
import { scoreVariances } from './column-scores.js';
import { applyCut, type Cut, checkFilterOptions, cutRules, scoreColumns } from './filter.js';
import { type FilterState, varianceFilterApplier } from './filter-apply.js';

/** Options of `varianceFilter`. With no cut, it drops only the constant columns. */
export interface VarianceFilterOptions extends FilterOptions, Cut {}

/** Keeps the numeric columns that vary most. Variances compare only where the columns have one unit. */
export const varianceFilter: TransformFactory<'varianceFilter', VarianceFilterOptions, FilterState> =
  /* @__PURE__ */ defineStep({
    applier: varianceFilterApplier,
    description: 'a filter by variance',
    checkOptions: (options: VarianceFilterOptions) => checkFilterOptions('varianceFilter', options, cutRules()),
    usesOutcome: false,
    async fit({ table }, options, { signal, warn }) {
      const positions = judgedColumns(table, options);
      const scores = await scoreColumns(table, positions, scoreVariances, signal);
      return applyCut('varianceFilter', { table, positions, scores, merit: scores }, { above: 0, ...options }, warn);
    },
  });
