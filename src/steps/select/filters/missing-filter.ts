import { indicesWhere } from '../../../core/arrays.js';
import { DxError } from '../../../core/errors.js';
import { numberThat } from '../../../core/options.js';
import { defineStep, type TransformFactory } from '../../../recipe/define-step.js';
import { type FilterOptions, judgedColumns } from '../judged-columns.js';
import { scoreGaps } from './column-scores.js';
import { checkFilterOptions, scoreColumns } from './filter.js';
import { type MissingFilterState, missingFilterApplier } from './missing-filter-apply.js';

/** Options of `missingFilter`. */
export interface MissingFilterOptions extends FilterOptions {
  /** The largest share of the training rows that a column may lack. Default 0: any gap drops it. */
  maxShare?: number;
}

/** Drops the columns, of any kind, with too many missing values. New rows may have gaps too, so put `impute` after it. */
export const missingFilter: TransformFactory<'missingFilter', MissingFilterOptions, MissingFilterState> =
  /* @__PURE__ */ defineStep({
    applier: missingFilterApplier,
    description: 'a filter by the share of missing values',
    checkOptions(options: MissingFilterOptions) {
      const maxShare = numberThat('a number from 0 to below 1', (value) => value >= 0 && value < 1);
      return checkFilterOptions('missingFilter', options, { maxShare });
    },
    usesOutcome: false,
    async fit({ table }, options, { signal }) {
      const { maxShare = 0 } = options;
      const positions = judgedColumns(table, options, [], () => true);
      const shares = await scoreColumns(table, positions, scoreGaps, signal);
      const dropped = Array.from(
        indicesWhere(shares.length, (i) => shares[i] > maxShare),
        (i) => table.names[positions[i]],
      );
      if (dropped.length < table.names.length) return { dropped };
      throw new DxError(
        'MISSING_VALUE',
        `missingFilter would drop every column, as each lacks more than ${maxShare} of its values. Raise "maxShare", and put impute() after it.`,
        { option: 'maxShare' },
      );
    },
  });
