import { sum } from '../core/arrays.js';
import { checkOption, checkOptions, positiveNumber } from '../core/options.js';
import { datasetFromParts } from '../data/dataset.js';
import type { Learnt } from '../recipe/fitted.js';
import { aModel, makeStep, plannedFits, type Step, type StepDefinition, type SummaryOf } from '../recipe/step.js';
import { type ClassWeightsState, classWeightsApplier } from './decide-apply.js';

/** Options of `classWeights`. */
export interface ClassWeightsOptions {
  /** How many negative rows one positive row counts for. Default: as many as give the classes equal totals. */
  positive?: number;
}

/** Weights the rows by class, then fits the recipe. */
export const classWeightsDefinition: StepDefinition<ClassWeightsOptions & { recipe: Step }, ClassWeightsState> = {
  applier: /* @__PURE__ */ classWeightsApplier(),
  usesOutcome: true,
  plan: ({ recipe }, shape) => plannedFits(recipe, shape),
  async fit(data, { recipe, positive }, context) {
    const positives = sum(data.outcome);
    const negatives = data.rowCount - positives;
    const ratio = positive ?? negatives / positives;
    // The weights average 1, so that a decay keeps its meaning.
    const negativeWeight = data.rowCount / (negatives + ratio * positives);
    const positiveWeight = ratio * negativeWeight;
    const weights = data.outcome.map(
      (label, row) => (label ? positiveWeight : negativeWeight) * (data.weights?.[row] ?? 1),
    );
    return { negativeWeight, positiveWeight, model: await context.fit(recipe, datasetFromParts({ ...data, weights })) };
  },
};

/** Trains a recipe with one class counting for more. Its probabilities then overstate that class: see `recalibrate`. */
export function classWeights<Recipe extends Step>(
  recipe: Recipe,
  options: ClassWeightsOptions = {},
): Step<'model', Learnt<'classWeights', ClassWeightsState> | SummaryOf<Recipe>> {
  checkOption('classWeights', 'recipe', recipe, aModel());
  return makeStep('model', classWeightsDefinition, {
    recipe,
    ...checkOptions('classWeights', options, { positive: positiveNumber() }),
  });
}
