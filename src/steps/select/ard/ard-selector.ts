import { extent, gatherIntegers, indexOfMax, indicesWhere } from '../../../core/arrays.js';
import { DxError } from '../../../core/errors.js';
import { aShare, oneOf, wholeNumber } from '../../../core/options.js';
import { ALL_TARGETS } from '../../../core/target.js';
import type { Dataset } from '../../../data/dataset.js';
import { defineStep, type TransformFactory } from '../../../recipe/define-step.js';
import { mostFolds, splitIntoFolds } from '../../../recipe/folds.js';
import type { FitContext } from '../../../recipe/step.js';
import { scaledDesign } from '../../models/design.js';
import { learnInputScaling } from '../../models/input-scaling.js';
import type { Examples } from '../../models/network/network-problem.js';
import type { Scaling } from '../../preprocess/scale-apply.js';
import { checkFilterOptions, keepBest } from '../filters/filter.js';
import { type FilterOptions, judgedColumns } from '../judged-columns.js';
import { selectionOf } from '../selection.js';
import { type ArdNetwork, type ArdNetworkOptions, trainArdNetwork } from './ard-network.js';
import { type ArdSelectorState, ardSelectorApplier } from './ard-selector-apply.js';

/** Options of `ardSelector`. */
export interface ArdSelectorOptions extends FilterOptions, ArdNetworkOptions {
  /** Keep the columns with at least this share of the top relevance. Default 0.01. */
  threshold?: number;
  /** Keep this many columns instead, the most relevant. */
  count?: number;
}

const OWNER = 'ardSelector';
const INNER_FOLDS = 3;
// The first precisions to try, per square root of the rows, as the gradient from noise grows by that root. From a weak prior a
// network fits noise, which the updates then take for signal; from a strong one it never finds an interaction.
const STRENGTHS = [0.04, 0.2, 1];

// The strength is chosen by the loss on inner folds. With too few rows for those, it is the strongest.
async function trainBest(
  data: Dataset,
  scaling: Scaling,
  options: ArdSelectorOptions,
  context: FitContext,
): Promise<ArdNetwork> {
  const examples = (rows: Dataset): Examples => ({
    design: scaledDesign(OWNER, rows.table, scaling),
    outcome: rows.outcome,
    weights: rows.weights,
  });
  const train = (rows: Dataset, strength: number): Promise<ArdNetwork> =>
    trainArdNetwork(examples(rows), data, strength * Math.sqrt(rows.rowCount), options, context);
  const count = Math.min(INNER_FOLDS, mostFolds(data));
  if (count < 2) return train(data, Math.max(...STRENGTHS));
  const merits = new Float64Array(STRENGTHS.length);
  for (const fold of splitIntoFolds(data, count, context.random)) {
    for (const [index, strength] of STRENGTHS.entries()) {
      const network = await train(data.take(fold.train), strength);
      merits[index] -= await network.meanLoss(examples(data.take(fold.test)));
      context.progress();
    }
  }
  return train(data, STRENGTHS[indexOfMax(merits)]);
}

/**
 * Automatic relevance determination: gives each input of a small network a prior of its own, learns the priors from the
 * data, and drops the inputs whose weights are held at 0. It suits up to a few hundred columns.
 */
export const ardSelector: TransformFactory<'ardSelector', ArdSelectorOptions, ArdSelectorState> =
  /* @__PURE__ */ defineStep({
    applier: ardSelectorApplier,
    description: 'selection by automatic relevance determination',
    checkOptions(options: ArdSelectorOptions) {
      const checked = checkFilterOptions(OWNER, options, {
        threshold: aShare(),
        count: wholeNumber(1),
        hidden: wholeNumber(1),
        rounds: wholeNumber(1),
        hessian: oneOf('gaussNewton', 'exact'),
      });
      if (checked.threshold && checked.count)
        throw new DxError('BAD_OPTION', `${OWNER} takes "threshold" or "count", not both.`, { option: 'count' });
      return checked;
    },
    usesOutcome: true,
    targets: ALL_TARGETS,
    plan: () => INNER_FOLDS * STRENGTHS.length + 1,
    async fit(data, options, context) {
      const { threshold = 0.01, count } = options;
      const judged = judgedColumns(data.table, options);
      if (judged.length === 0)
        return { ...selectionOf(data.table, judged, []), columns: [], relevance: new Float64Array(0) };
      const scaling = learnInputScaling(OWNER, data.table.pick(judged));
      const { precisions } = await trainBest(data, scaling, options, context);
      context.progress();
      const relevance = precisions.map((precision, j) => (scaling.factor[j] > 0 ? 1 / precision : 0));
      const least = count === undefined ? threshold * extent(relevance)[1] : 0;
      const passing = indicesWhere(relevance.length, (j) => relevance[j] >= least);
      const kept = gatherIntegers(judged, keepBest(relevance, passing, count ?? passing.length));
      return { ...selectionOf(data.table, judged, kept), columns: scaling.columns, relevance };
    },
  });
