import { dot } from '../../core/arrays.js';
import { checkOption, checkOptions, positiveNumber } from '../../core/options.js';
import { ALL_TARGETS } from '../../core/target.js';
import { datasetFromParts } from '../../data/dataset.js';
import type { StepState } from '../../recipe/applier.js';
import { defineStep, type ModelFactory } from '../../recipe/define-step.js';
import { refuseAbsentClass } from '../../recipe/folds.js';
import { aModel, type Predicting, plannedFits, type StatesOf, type Step } from '../../recipe/step.js';
import { type ClassWeightsState, classWeightsApplier } from './class-weights-apply.js';

/** Options of `classWeights`. */
export interface ClassWeightsOptions {
  /** How many negative rows one positive row counts for, of two classes. Default: as many as give the classes equal totals. */
  positive?: number;
}

/** Weights the rows by class, then fits the recipe. */
export const classWeightsStep: ModelFactory<'classWeights', ClassWeightsOptions & { recipe: Step }, ClassWeightsState> =
  /* @__PURE__ */ defineStep<'classWeights', ClassWeightsState, ClassWeightsOptions & { recipe: Step }>({
    applier: classWeightsApplier,
    description: 'class weights for',
    wraps: 'recipe',
    usesOutcome: true,
    targets: ({ positive }) => (positive === undefined ? ALL_TARGETS : ['binary']),
    plan: ({ recipe }, shape) => plannedFits(recipe, shape),
    async fit(data, { recipe, positive }, context) {
      refuseAbsentClass('classWeights: the data', data);
      const counts = new Float64Array(data.classes.length);
      for (const label of data.outcome) counts[label]++;
      const ratios = positive === undefined ? counts.map((count) => counts[0] / count) : Float64Array.of(1, positive);
      // The weights average 1, so that a decay keeps its meaning.
      const negativeWeight = data.rowCount / dot(ratios, counts);
      const byClass = ratios.map((ratio) => ratio * negativeWeight);
      const weights = data.outcome.map((label, row) => byClass[label] * (data.weights?.[row] ?? 1));
      return {
        negativeWeight,
        positiveWeight: byClass[byClass.length - 1],
        weights: byClass,
        model: await context.fit(recipe, datasetFromParts({ ...data, weights })),
      };
    },
  });

/** Trains a recipe with one class counting for more. Its probabilities then overstate that class: see `recalibrate`. */
export function classWeights<Recipe extends Step>(
  recipe: Predicting<Recipe>,
  options: ClassWeightsOptions = {},
): Step<'model', StepState<'classWeights', ClassWeightsState> | StatesOf<Recipe>> {
  checkOption('classWeights', 'recipe', recipe, aModel());
  return classWeightsStep({
    recipe,
    ...checkOptions('classWeights', options, { positive: positiveNumber() }),
  }) as never;
}
