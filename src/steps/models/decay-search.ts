import { indexOfMax, mean } from '../../core/arrays.js';
import { either, listOf, nonNegativeNumber, oneOf, type Rule } from '../../core/options.js';
import type { Scores } from '../../core/scores.js';
import type { WeightedTarget } from '../../core/target.js';
import { tableFromBlocks } from '../../data/build.js';
import { type Dataset, datasetFromParts } from '../../data/dataset.js';
import { meanAsTrained, rowLogLosses } from '../../metrics/losses.js';
import { type Fold, mostFolds, splitIntoFolds } from '../../recipe/folds.js';
import { runFolds, takeTarget } from '../../recipe/score-folds.js';
import type { FitContext, Step } from '../../recipe/step.js';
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

/** A decay, and how it was chosen. */
export interface DecayChoice {
  readonly decay: number;
  readonly decaySearch?: DecaySearch;
}

/** Inner folds for choosing a penalty, or none, with a warning, where a class is too rare for two. */
export function penaltyFolds(
  option: string,
  most: number,
  fallback: number,
  data: Dataset,
  context: FitContext,
): Fold[] {
  const count = Math.min(most, mostFolds(data));
  if (count >= 2) return splitIntoFolds(data, count, context.random);
  const message = `A class is too rare to choose the ${option} by cross-validation, so it was set to ${fallback}.`;
  context.warn('FEW_EVENTS', message, { option });
  return [];
}

/** The mean log loss of each fold's held-out probabilities. */
export function heldOutLoss(target: WeightedTarget, folds: readonly Fold[], scores: readonly Scores[]): number {
  const tested = folds.map(({ test }) => takeTarget(target, test));
  return mean(tested.map((rows, index) => meanAsTrained(rows, rowLogLosses(rows, scores[index]))));
}

/** Chooses among decays by log loss on inner folds. `predict` gives held-out probabilities by decay, then fold. */
export async function searchDecays(
  decays: readonly number[],
  data: Dataset,
  context: FitContext,
  predict: (folds: readonly Fold[]) => Promise<Scores[][]>,
): Promise<DecayChoice> {
  const middle = decays[(decays.length - 1) >> 1];
  const folds = penaltyFolds('decay', INNER_FOLDS, middle, data, context);
  if (folds.length === 0) return { decay: middle };
  const scores = Float64Array.from(await predict(folds), (byFold) => heldOutLoss(data, folds, byFold));
  const decay = decays[indexOfMax(scores.map((score) => -score))];
  return { decay, decaySearch: { decays: new Float64Array(decays), scores } };
}

/** The same, fitting a recipe for each decay and fold. */
export function chooseDecay(
  decays: readonly number[],
  recipeFor: (decay: number) => Step,
  data: Dataset,
  context: FitContext,
): Promise<DecayChoice> {
  return searchDecays(decays, data, context, async (folds) => {
    const candidates = decays.map((decay) => ({ recipe: recipeFor(decay) }));
    const results = await runFolds(candidates, data, folds, context);
    return results.map((byFold) => byFold.map(({ test }) => test));
  });
}
