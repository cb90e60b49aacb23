import { gather } from '../../../core/arrays.js';
import { nonNegativeNumber } from '../../../core/options.js';
import { ALL_TARGETS } from '../../../core/target.js';
import { METRICS } from '../../../metrics/metric.js';
import { backwardSearch, smallestWithin, subsetsScored } from '../../../optimize/backward-search.js';
import { checkColumnOptions } from '../../../recipe/columns.js';
import { defineStep, type TransformFactory } from '../../../recipe/define-step.js';
import { aModel } from '../../../recipe/step.js';
import { selectionOf } from '../selection.js';
import { type PdmSelectorState, pdmSelectorApplier } from './pdm-selector-apply.js';
import {
  fitsPerSubset,
  judgedCount,
  openJudge,
  scoringRules,
  searchSpace,
  type WrapperOptions,
  wrapperMerit,
} from './wrapper.js';

/** Options of `pdmSelector`. */
export interface PdmSelectorOptions extends WrapperOptions {
  /** Keep the smallest subset within this of the best score. Default: that score's standard error; 0.02 for `paper`. */
  tolerance?: number;
}

const OWNER = 'pdmSelector';
const PAPER_TOLERANCE = 0.02;

/**
 * The parameter decreasing method: drops the column that a model misses least on inner folds, down to one, and keeps
 * the smallest subset that scores about as well as the best. N columns take N (N + 1) / 2 subsets.
 */
export const pdmSelector: TransformFactory<'pdmSelector', PdmSelectorOptions, PdmSelectorState> =
  /* @__PURE__ */ defineStep({
    applier: pdmSelectorApplier,
    description: 'backward elimination of features',
    checkOptions(options: PdmSelectorOptions) {
      const rules = { model: aModel(), ...scoringRules(), tolerance: nonNegativeNumber() };
      return checkColumnOptions(OWNER, options, rules);
    },
    usesOutcome: true,
    targets: ALL_TARGETS,
    plan(options, shape) {
      const forStandardError = Number(options.tolerance === undefined && options.metric !== 'paper');
      return (subsetsScored(judgedCount(options, shape)) + forStandardError) * fitsPerSubset(options, shape);
    },
    async fit(data, options, context) {
      const { metric = 'logLoss' } = options;
      const { judged, candidate } = searchSpace(OWNER, data, options);
      const judge = openJudge(OWNER, data, options, context);
      const path = await backwardSearch({
        count: judged.length,
        scoreAll: (subsets) => judge.merits(subsets.map(candidate)),
        signal: context.signal,
      });
      let tolerance = options.tolerance ?? PAPER_TOLERANCE;
      if (options.tolerance === undefined && metric !== 'paper') {
        const [ofBest] = await judge.run([candidate(path.selected)]);
        tolerance = judge.standardError(METRICS[metric], ofBest);
      }
      const { selected, searchScore } = smallestWithin(path, tolerance);
      return {
        ...selectionOf(data.table, judged, gather(judged, selected)),
        history: path.history.map(({ size, score }) => ({ size, score: wrapperMerit(options, score) })),
        eliminated: data.table.namesAt(gather(judged, path.eliminated)),
        tolerance,
        searchScore: wrapperMerit(options, searchScore),
      };
    },
  });
