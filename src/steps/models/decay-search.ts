import { either, listOf, nonNegativeNumber, oneOf, type Rule } from '../../core/options.js';
import { tableFromBlocks } from '../../data/build.js';
import { type Dataset, datasetFromParts } from '../../data/dataset.js';
import { mostFolds, splitIntoFolds } from '../../recipe/folds.js';
import { runFolds } from '../../recipe/score-folds.js';
import type { FitContext, Step } from '../../recipe/step.js';
import { judgeRecipes } from '../combine/tune.js';
import type { Design } from './design.js';

/** A decay, a list to choose from, or `auto` for a list that suits the model. */
export type Decay = number | readonly number[] | 'auto';

/** How a model's decay was chosen, if it was. */
export interface DecaySearch {
  readonly decays: Float64Array;
  /** Each decay's log loss on inner folds. It is no estimate of performance. */
  readonly scores: Float64Array;
}

const INNER_FOLDS = 3;

/** The rule for a `decay` option. */
export function aDecay(): Rule {
  return either(nonNegativeNumber(), listOf(nonNegativeNumber(), 1), oneOf('auto'));
}

/** The decays to choose from. */
export function decayList(decay: Decay, automatic: readonly number[]): readonly number[] {
  return decay === 'auto' ? automatic : typeof decay === 'number' ? [decay] : decay;
}

/** How many fits the choice takes. */
export function plannedDecayFits(decays: readonly number[]): number {
  return decays.length > 1 ? INNER_FOLDS * decays.length : 0;
}

/** The data with a design for its features, so that inner folds need not scale or reduce the columns again. */
export function withDesign(data: Dataset, { rowCount, width, read }: Design): Dataset {
  const values = new Float64Array(rowCount * Math.max(1, width));
  for (let j = 0; j < width; j++) read(j, values, j * rowCount);
  const names = Array.from({ length: Math.max(1, width) }, (_, j) => `x${j}`);
  const table = tableFromBlocks(names, rowCount, [{ kind: 'numeric', values, height: rowCount }]);
  return datasetFromParts({ ...data, table, unlabelled: undefined });
}

/** Chooses among decays by log loss on inner folds. With too few rows for folds, it takes the middle one and says so. */
export async function chooseDecay(
  decays: readonly number[],
  recipeFor: (decay: number) => Step,
  data: Dataset,
  context: FitContext,
): Promise<{ decay: number; decaySearch?: DecaySearch }> {
  const count = Math.min(INNER_FOLDS, mostFolds(data));
  if (count < 2) {
    const decay = decays[(decays.length - 1) >> 1];
    context.warn(
      'FEW_EVENTS',
      `A class is too rare to choose the decay by cross-validation, so it was set to ${decay}.`,
    );
    return { decay };
  }
  const folds = splitIntoFolds(data, count, context.random);
  const results = await runFolds(
    decays.map((decay) => ({ recipe: recipeFor(decay) })),
    data,
    folds,
    context,
  );
  const { chosen, scores } = judgeRecipes({ metric: 'logLoss' }, data, folds, results);
  return { decay: decays[chosen], decaySearch: { decays: new Float64Array(decays), scores } };
}
