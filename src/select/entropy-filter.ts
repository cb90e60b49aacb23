import { makeStep, type StepDefinition, type TransformStep } from '../recipe/step.js';
import { type EntropyOptions, entropyRules, entropyScorer, refuseIdleSettings } from './entropy.js';
import { applyCut, type Cut, checkFilterOptions, cutRules, scoreColumns } from './filter.js';
import { type FilterOptions, judgedColumns } from './judged-columns.js';
import { type FilterState, selectionApplier } from './selection-apply.js';

/** Options of `entropyFilter`. With no cut, it keeps a tenth. */
export interface EntropyFilterOptions extends FilterOptions, Cut, EntropyOptions {}

/** Ranks the columns by the size of their entropy. */
export const entropyFilterDefinition: StepDefinition<EntropyFilterOptions, FilterState> = {
  applier: /* @__PURE__ */ selectionApplier('entropyFilter'),
  usesOutcome: false,
  async fit({ table }, options, { signal, warn }) {
    const positions = judgedColumns(table, options);
    const scores = (await scoreColumns(table, positions, entropyScorer(options), signal)).map(Math.abs);
    const cut = options.above === undefined ? { fraction: 0.1, ...options } : options;
    return applyCut('entropyFilter', { table, positions, scores, merit: scores }, cut, warn);
  },
};

/** Keeps the numeric columns with the highest absolute entropy. It never looks at the outcome. */
export function entropyFilter(options: EntropyFilterOptions = {}): TransformStep<'entropyFilter', FilterState> {
  const checked = checkFilterOptions('entropyFilter', options, { ...cutRules(), ...entropyRules() });
  refuseIdleSettings('entropyFilter', checked);
  return makeStep('transform', entropyFilterDefinition, checked);
}
