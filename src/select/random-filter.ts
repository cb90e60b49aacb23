import { DxError } from '../core/errors.js';
import { shuffle } from '../core/random.js';
import { makeStep, type StepDefinition, type TransformStep } from '../recipe/step.js';
import { checkFilterOptions, type Quota, quotaOf, quotaRules } from './filter.js';
import { type FilterOptions, judgedColumns } from './judged-columns.js';
import { selectionOf } from './selection.js';
import { type Selection, selectionApplier } from './selection-apply.js';

/** Options of `randomFilter`. It needs `count` or `fraction`. */
export interface RandomFilterOptions extends FilterOptions, Quota {}

/** Draws the columns. */
export const randomFilterDefinition: StepDefinition<RandomFilterOptions, Selection> = {
  applier: /* @__PURE__ */ selectionApplier('randomFilter'),
  usesOutcome: false,
  fit({ table }, options, { random }) {
    const positions = judgedColumns(table, options);
    const count = quotaOf(options, positions.length);
    return selectionOf(table, positions, shuffle(random, positions.slice()).subarray(0, count));
  },
};

/** Keeps numeric columns drawn at random from the run's seed: the control that any other filter should beat. */
export function randomFilter(options: RandomFilterOptions): TransformStep<'randomFilter', Selection> {
  const checked = checkFilterOptions('randomFilter', options ?? {}, quotaRules());
  if ((checked.count ?? checked.fraction) === undefined)
    throw new DxError('BAD_OPTION', 'randomFilter needs a "count" or a "fraction" of columns to keep.');
  return makeStep('transform', randomFilterDefinition, checked);
}
