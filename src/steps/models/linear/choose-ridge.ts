import type { Scores } from '../../../core/scores.js';
import type { Dataset } from '../../../data/dataset.js';
import type { FitContext } from '../../../recipe/step.js';
import { type DecayChoice, searchDecays } from '../decay-search.js';
import { predictRidgePath, type Sample } from './ridge.js';

/** Chooses a ridge penalty by following its path in each inner fold. */
export function chooseRidge(
  decays: readonly number[],
  sample: Sample & { readonly target: Dataset },
  context: FitContext,
): Promise<DecayChoice> {
  return searchDecays(decays, sample.target, context, async (folds) => {
    const byFold: Scores[][] = [];
    for (const fold of folds) byFold.push(await predictRidgePath(sample, fold, decays, context));
    return decays.map((_, index) => byFold.map((scores) => scores[index]));
  });
}
