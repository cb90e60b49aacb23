import { sum } from '../core/arrays.js';
import { DxError } from '../core/errors.js';
import { checkOption, checkOptions, wholeNumber } from '../core/options.js';
import { finiteLogOdds, fitLine, type Line } from '../metrics/calibration-line.js';
import type { Learnt } from '../recipe/fitted.js';
import { aModel, makeStep, type Step, type StepDefinition, type SummaryOf, stepsWithin } from '../recipe/step.js';
import { type RecalibrateState, recalibrationApplier } from './decide-apply.js';
import { planHeldOut, predictHeldOut, type Wrapping } from './inner-folds.js';

/** Options of `recalibrate`. */
export interface RecalibrateOptions {
  /** The count of inner folds. Default 5, or fewer if a class is too rare. */
  folds?: number;
}

// Where there is no signal the best slope may be negative, which would turn the model's ranking over.
const LEAST_SLOPE = 0.01;

function plattLine(outcome: Float64Array, probability: Float64Array): Line {
  const positives = sum(outcome);
  // Platt's targets stop short of 0 and 1, so the slope stays finite when the classes part.
  const targets = outcome.map((label) =>
    label ? (positives + 1) / (positives + 2) : 1 / (outcome.length - positives + 2),
  );
  const logOdds = finiteLogOdds(probability);
  const line = fitLine(targets, logOdds);
  return line.slope >= LEAST_SLOPE ? line : fitLine(targets, logOdds, LEAST_SLOPE);
}

/** Fits the line on inner folds, then fits the recipe. */
export const recalibrateDefinition: StepDefinition<Wrapping, RecalibrateState> = {
  applier: /* @__PURE__ */ recalibrationApplier(),
  usesOutcome: true,
  plan: planHeldOut,
  async fit(data, settings, context) {
    const { intercept, slope } = plattLine(data.outcome, await predictHeldOut('recalibrate', data, settings, context));
    return { intercept, slope, model: await context.fit(settings.recipe, data) };
  },
};

/** Mends a recipe's probabilities by a line through their log odds, learnt inside the training rows. Ranks are kept. */
export function recalibrate<Recipe extends Step>(
  recipe: Recipe,
  options: RecalibrateOptions = {},
): Step<'model', Learnt<'recalibrate', RecalibrateState> | SummaryOf<Recipe>> {
  checkOption('recalibrate', 'recipe', recipe, aModel());
  if (stepsWithin(recipe).some(({ kind }) => kind === 'decisionThreshold')) {
    throw new DxError(
      'BAD_RECIPE',
      'recalibrate changes the probabilities that a threshold applies to. Write decisionThreshold(recalibrate(recipe)).',
    );
  }
  return makeStep('model', recalibrateDefinition, {
    recipe,
    ...checkOptions('recalibrate', options, { folds: wholeNumber(2) }),
  });
}
