import { sum } from '../../core/arrays.js';
import { DxError } from '../../core/errors.js';
import { checkOption, checkOptions, wholeNumber } from '../../core/options.js';
import { classScores, scoreWidth } from '../../core/scores.js';
import { ALL_TARGETS, classIndicator } from '../../core/target.js';
import { finiteLogOdds, fitRisingLine, type Line } from '../../metrics/calibration-line.js';
import type { StepState } from '../../recipe/applier.js';
import { defineStep, type ModelFactory } from '../../recipe/define-step.js';
import { aModel, type Predicting, type StatesOf, type Step, stepsWithin } from '../../recipe/step.js';
import { classLines } from '../models/class-lines.js';
import { planHeldOut, predictHeldOut, type Wrapping } from './inner-folds.js';
import { type RecalibrateState, recalibrateApplier } from './recalibrate-apply.js';

/** Options of `recalibrate`. */
export interface RecalibrateOptions {
  /** The count of inner folds. Default 5, or fewer if a class is too rare. */
  folds?: number;
}

function plattLine(outcome: Float64Array, probability: Float64Array, weights?: Float64Array): Line {
  const positives = sum(outcome);
  // Platt's targets stop short of 0 and 1, so the slope stays finite when the classes part.
  const targets = outcome.map((label) =>
    label ? (positives + 1) / (positives + 2) : 1 / (outcome.length - positives + 2),
  );
  return fitRisingLine(targets, finiteLogOdds(probability), { weights });
}

/** Fits the line on inner folds, then fits the recipe. */
export const recalibrateStep: ModelFactory<'recalibrate', Wrapping, RecalibrateState> = /* @__PURE__ */ defineStep<
  'recalibrate',
  RecalibrateState,
  Wrapping
>({
  applier: recalibrateApplier,
  description: 'a recalibration of',
  wraps: 'recipe',
  usesOutcome: true,
  targets: ALL_TARGETS,
  plan: planHeldOut,
  async fit(data, settings, context) {
    const scores = await predictHeldOut('recalibrate', data, settings, context);
    const lines = [...data.classes.keys()]
      .slice(-scoreWidth(data))
      .map((index) => plattLine(classIndicator(data.outcome, index), classScores(data, scores, index), data.weights));
    return { ...classLines(lines), model: await context.fit(settings.recipe, data) };
  },
});

/** Mends a recipe's probabilities by a rising line through each class's log odds, learnt inside the training rows. */
export function recalibrate<Recipe extends Step>(
  recipe: Predicting<Recipe>,
  options: RecalibrateOptions = {},
): Step<'model', StepState<'recalibrate', RecalibrateState> | StatesOf<Recipe>> {
  checkOption('recalibrate', 'recipe', recipe, aModel());
  if (stepsWithin(recipe).some(({ definition }) => definition.applier.threshold)) {
    throw new DxError(
      'BAD_RECIPE',
      'recalibrate changes the probabilities that a threshold applies to. Write decisionThreshold(recalibrate(recipe)).',
      { option: 'recipe' },
    );
  }
  return recalibrateStep({
    recipe,
    ...checkOptions('recalibrate', options, { folds: wholeNumber(2) }),
  }) as never;
}
