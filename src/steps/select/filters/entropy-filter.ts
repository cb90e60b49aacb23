import { defineStep, type TransformFactory } from '../../../recipe/define-step.js';
import { type FilterOptions, judgedColumns } from '../judged-columns.js';
import { type EntropyOptions, entropyRules, entropyScorer, refuseIdleSettings } from './entropy.js';
import { applyCut, type Cut, checkFilterOptions, cutRules, scoreColumns } from './filter.js';
import { entropyFilterApplier, type FilterState } from './filter-apply.js';

/** Options of `entropyFilter`. With no cut, it keeps a tenth. */
export interface EntropyFilterOptions extends FilterOptions, Cut, EntropyOptions {}

/** Keeps the numeric columns with the highest absolute entropy. It never looks at the outcome. */
export const entropyFilter: TransformFactory<'entropyFilter', EntropyFilterOptions, FilterState> =
  /* @__PURE__ */ defineStep({
    applier: entropyFilterApplier,
    description: 'a filter by entropy',
    checkOptions(options: EntropyFilterOptions) {
      const checked = checkFilterOptions('entropyFilter', options, { ...cutRules(), ...entropyRules() });
      refuseIdleSettings('entropyFilter', checked);
      return checked;
    },
    usesOutcome: false,
    async fit({ table }, options, { signal, warn }) {
      const positions = judgedColumns(table, options);
      const scores = (await scoreColumns(table, positions, entropyScorer(options), signal)).map(Math.abs);
      const cut = options.above === undefined ? { fraction: 0.1, ...options } : options;
      return applyCut('entropyFilter', { table, positions, scores, merit: scores }, cut, warn);
    },
  });
