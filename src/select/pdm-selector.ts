import { concatenate, gather, variance } from '../core/arrays.js';
import { nonNegativeNumber } from '../core/options.js';
import { Z_95 } from '../metrics/estimate.js';
import { rocAuc } from '../metrics/roc-area.js';
import { backwardSearch, type Elimination, smallestWithin, subsetsScored } from '../optimize/backward-search.js';
import { checkColumnOptions } from '../recipe/columns.js';
import type { TaskResult } from '../recipe/executor.js';
import type { Fold } from '../recipe/folds.js';
import { outOfFold, rowScores, type SearchMetric } from '../recipe/score-folds.js';
import { aModel, makeStep, type StepDefinition, type TransformStep } from '../recipe/step.js';
import { selectionOf } from './selection.js';
import { type Selection, selectionApplier } from './selection-apply.js';
import { fitsPerSubset, openJudge, scoringRules, searchSpace, type WrapperOptions, wrapperMerit } from './wrapper.js';

/** Options of `pdmSelector`. */
export interface PdmSelectorOptions extends WrapperOptions {
  /** Keep the smallest subset within this of the best score. Default: that score's standard error; 0.02 for `paper`. */
  tolerance?: number;
}

/** What `pdmSelector` learnt. Scores are in the metric's own units. */
export interface PdmSelectorState extends Selection {
  /** The score at each size, from all the columns down to one. */
  readonly history: Elimination['history'];
  /** Every judged column, in the order of its elimination. The last is the one that was left. */
  readonly eliminated: readonly string[];
  /** The tolerance that chose the size. */
  readonly tolerance: number;
  /** The chosen subset's score. It was picked for being good, so it is no estimate of performance. */
  readonly searchScore: number;
}

const OWNER = 'pdmSelector';
const PAPER_TOLERANCE = 0.02;

// From the held-out rows themselves, as three folds are too few to show a spread.
function standardError(
  metric: SearchMetric,
  truth: Float64Array,
  folds: readonly Fold[],
  results: readonly TaskResult[],
): number {
  if (metric === 'auc') {
    const { estimate, lower, upper } = rocAuc(truth, outOfFold(folds, results));
    return Math.max(estimate - lower, upper - estimate) / Z_95;
  }
  const scores = results.map(({ test, threshold }, index) =>
    rowScores(metric, gather(truth, folds[index].test), test, threshold),
  );
  return Math.sqrt(variance(concatenate(scores)) / truth.length);
}

/** Eliminates columns one by one, then chooses a size. */
export const pdmDefinition: StepDefinition<PdmSelectorOptions, PdmSelectorState> = {
  applier: /* @__PURE__ */ selectionApplier(OWNER),
  usesOutcome: true,
  plan(options, shape) {
    const count = options.columns?.length ?? Math.max(1, shape.columns - (options.except?.length ?? 0));
    const forStandardError = Number(options.tolerance === undefined && options.metric !== 'paper');
    return (subsetsScored(count) + forStandardError) * fitsPerSubset(options, shape);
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
      tolerance = standardError(metric, data.outcome, judge.folds, ofBest);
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
};

/**
 * The parameter decreasing method: drops the column that a model misses least on inner folds, down to one, and keeps
 * the smallest subset that scores about as well as the best. N columns take N (N + 1) / 2 subsets.
 */
export function pdmSelector(options: PdmSelectorOptions = {}): TransformStep<'pdmSelector', PdmSelectorState> {
  const rules = { model: aModel(), ...scoringRules(), tolerance: nonNegativeNumber() };
  return makeStep('transform', pdmDefinition, checkColumnOptions(OWNER, options, rules));
}
