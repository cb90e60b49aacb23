import { DxError } from '../../../core/errors.js';
import { shuffle } from '../../../core/random.js';
import { defineStep, type TransformFactory } from '../../../recipe/define-step.js';
import { type FilterOptions, judgedColumns } from '../judged-columns.js';
import { selectionOf } from '../selection.js';
import type { Selection } from '../selection-apply.js';
import { checkFilterOptions, type Quota, quotaOf, quotaRules } from './filter.js';
import { randomFilterApplier } from './filter-apply.js';

/** Options of `randomFilter`. It needs `count` or `fraction`. */
export interface RandomFilterOptions extends FilterOptions, Quota {}

/** Keeps numeric columns drawn at random from the run's seed: the control that any other filter should beat. */
export const randomFilter: TransformFactory<'randomFilter', RandomFilterOptions, Selection> =
  /* @__PURE__ */ defineStep({
    applier: randomFilterApplier,
    description: 'a random choice of features',
    checkOptions(options: RandomFilterOptions) {
      const checked = checkFilterOptions('randomFilter', options ?? {}, quotaRules());
      if ((checked.count ?? checked.fraction) === undefined)
        throw new DxError('BAD_OPTION', 'randomFilter needs a "count" or a "fraction" of columns to keep.', {
          option: 'count',
        });
      return checked;
    },
    usesOutcome: false,
    fit({ table }, options, { random }) {
      const positions = judgedColumns(table, options);
      const count = quotaOf(options, positions.length);
      return selectionOf(table, positions, shuffle(random, positions.slice()).subarray(0, count));
    },
  });
