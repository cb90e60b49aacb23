// Fitting every column at every size would be slow. One pass of F tests, adjusted for the panel so far, finds the few
// that are worth a fit. It sees a column that helps only beside the panel, which a test of each column alone would miss.
import { range } from '../../../core/arrays.js';
import { DxError } from '../../../core/errors.js';
import { type Dataset, mapFeatures } from '../../../data/dataset.js';
import type { FittedStep } from '../../../recipe/applier.js';
import { applyFitted, needsOf, QUIETLY } from '../../../recipe/fitted.js';
import type { FitContext, Step } from '../../../recipe/step.js';
import { emptyEffects, fitColumns, linearModel } from '../filters/linear-model.js';

/** Each judged column's F statistic beside a panel of them. It is NaN for a column that has nothing new. */
export type Screen = (panel: readonly number[]) => Float64Array;

/** The screen of the columns at the positions `judged`. `encoder` must make any column numeric and complete. */
export async function openScreen(
  owner: string,
  data: Dataset,
  judged: Int32Array,
  encoder: Step,
  { run, seed }: FitContext,
): Promise<Screen> {
  // As a task, so that its warnings are left to the user's own steps.
  const [result] = await run(data, [{ recipe: encoder, seed, keepFitted: true }]);
  const fitted = result.fitted as FittedStep;
  const encoded = mapFeatures(data, (table) => applyFitted(fitted, table, QUIETLY));
  const { names } = encoded.table;
  const indexOf = new Map(data.table.namesAt(judged).map((name, index) => [name, index]));
  const sources = names.map((name) => indexOf.get(name) ?? indexOf.get(needsOf(fitted, [name])[0]));
  return (panel) => {
    const covariates = names.filter((_, at) => sources[at] === undefined || panel.includes(sources[at]));
    const effects = emptyEffects(names.length);
    try {
      fitColumns(linearModel(owner, encoded, covariates, QUIETLY.warn), range(names.length), effects);
    } catch (error) {
      // The panel gives the outcome away, or uses up the rows: no column can add to it.
      if (!(error instanceof DxError && error.option === 'covariates' && panel.length > 0)) throw error;
    }
    // A category has the F of its most telling level.
    const strongest = new Float64Array(judged.length).fill(NaN);
    for (const [at, source] of sources.entries()) {
      if (source !== undefined && (effects.f[at] > strongest[source] || Number.isNaN(strongest[source])))
        strongest[source] = effects.f[at];
    }
    return strongest;
  };
}
