import type { Dataset } from '../../data/dataset.js';
import { DEFAULT_FOLDS, foldCount, splitIntoFolds } from '../../recipe/folds.js';
import { outOfFold, runFolds } from '../../recipe/score-folds.js';
import { type FitContext, plannedFits, type Shape, type Step } from '../../recipe/step.js';

/** The settings of a step that learns from a recipe's predictions on inner folds. */
export interface Wrapping {
  readonly recipe: Step;
  readonly folds?: number;
}

/** Each training row's probability from a model that did not see it. A model's own rows would flatter it. */
export async function predictHeldOut(
  owner: string,
  data: Dataset,
  { recipe, folds: asked }: Wrapping,
  context: FitContext,
): Promise<Float64Array> {
  const folds = splitIntoFolds(data, foldCount(owner, data, asked), context.random);
  const [results] = await runFolds([{ recipe }], data, folds, context);
  return outOfFold(folds, results);
}

/** The fits of those folds, and of the final model. */
export function planHeldOut({ recipe, folds = DEFAULT_FOLDS }: Wrapping, shape: Shape): number {
  return (folds + 1) * plannedFits(recipe, shape);
}
