import { sum } from '../core/arrays.js';
import { deepCopy } from '../core/copy.js';
import { collectWarnings, distinctWarnings } from '../core/errors.js';
import { checkOption, checkOptions } from '../core/options.js';
import type { WeightedTarget } from '../core/target.js';
import { aDataset, type Dataset } from '../data/dataset.js';
import { fitStep } from './engine.js';
import { fingerprintOf } from './fingerprint.js';
import { applyFitted, needsOf, QUIETLY, thresholdOf } from './fitted.js';
import { refuseAbsentClass } from './folds.js';
import { describeInputs } from './input-schema.js';
import { trainingRows } from './leakage.js';
import { createModel, type Model, type Transformer } from './model.js';
import { outcomeReaders } from './outcome-readers.js';
import { type Run, type RunOptions, runRules, startRun } from './run.js';
import { aStep, checkRecipeTarget, plannedFits, type StatesOf, type Step, shapeOf } from './step.js';

/** What fitting a recipe gives: a transformer if it ends in a transforming step, and otherwise a model. */
export type Fitted<Recipe extends Step> = Recipe['role'] extends 'transform'
  ? Transformer<StatesOf<Recipe>>
  : Model<StatesOf<Recipe>>;

/** Each class's share of the rows, by their weights if they have any. */
export function classSharesOf({ classes, outcome, weights }: WeightedTarget): number[] {
  const totals = classes.map(() => 0);
  outcome.forEach((label, row) => {
    totals[label] += weights?.[row] ?? 1;
  });
  const total = sum(totals);
  return totals.map((each) => each / total);
}

/** Fits a recipe as one part of a larger run. */
export async function fitInRun<Recipe extends Step>(
  recipe: Recipe,
  data: Dataset,
  run: Omit<Run, 'warn'>,
): Promise<Fitted<Recipe>> {
  checkRecipeTarget(recipe, data);
  const leakedBy = outcomeReaders(recipe);
  if (leakedBy.length > 0) refuseAbsentClass('The data', data);
  const { warnings, warn } = collectWarnings();
  // The copy shares no list with the recipe's options or the table, which the user still holds.
  const fitted = deepCopy(await fitStep(recipe, data, { ...run, warn }));
  const outputs = recipe.role === 'transform' ? applyFitted(fitted, data.table.take([0]), QUIETLY).names : undefined;
  const inputs = describeInputs(data, needsOf(fitted, outputs), fitted);
  const model = createModel({
    fitted,
    inputs,
    classes: data.classes,
    ordered: data.ordered,
    threshold: thresholdOf(fitted),
    classShares: classSharesOf(data),
    outputs,
    trainedOn: outputs && leakedBy.length > 0 ? { ...data.table.parts.lineage, leakedBy } : undefined,
    fingerprint: outputs ? undefined : fingerprintOf(inputs, data),
    warnings: deepCopy(distinctWarnings([...data.warnings, ...warnings])),
  });
  trainingRows.set(fitted, data.table.parts.lineage);
  return model as unknown as Fitted<Recipe>;
}

/** Trains a recipe on all of the data. To learn how well the result will do, use `crossValidate` on the same recipe. */
export async function fit<Recipe extends Step>(
  recipe: Recipe,
  data: Dataset,
  options: RunOptions = {},
): Promise<Fitted<Recipe>> {
  checkOption('fit', 'recipe', recipe, aStep());
  checkOption('fit', 'data', data, aDataset());
  const checked = checkOptions('fit', options, runRules());
  return fitInRun(recipe, data, startRun(checked, plannedFits(recipe, shapeOf(data)), QUIETLY.warn));
}
