import { indexOfMax, sum } from '../../core/arrays.js';
import { checkOption, checkOptions, listOf, wholeNumber } from '../../core/options.js';
import { ALL_TARGETS } from '../../core/target.js';
import type { Dataset } from '../../data/dataset.js';
import { aSearchMetric, METRICS, type SearchMetric } from '../../metrics/metric.js';
import type { StepState } from '../../recipe/applier.js';
import { defineStep, type ModelFactory } from '../../recipe/define-step.js';
import { DEFAULT_FOLDS, type Fold, foldCount, splitIntoFolds } from '../../recipe/folds.js';
import { runFolds, scoreFolds } from '../../recipe/score-folds.js';
import {
  aModel,
  type Choice,
  type Predicting,
  plannedFits,
  type Shape,
  type StatesOf,
  type Step,
  shapeOf,
  type TaskResult,
} from '../../recipe/step.js';
import { type TuneState, tuneApplier } from './tune-apply.js';

/** Options of `tune`. */
export interface TuneOptions {
  /** The count of inner folds. Default 5, or fewer if a class is too rare. */
  folds?: number;
  /** What the recipes are judged by. Default `logLoss`, which is the least noisy. */
  metric?: SearchMetric;
}

/** A tuner's options, with its recipes. */
export type TuneSettings = TuneOptions & { readonly recipes: readonly Step[] };

/** Scores the recipes by their results on some folds, and picks the best. */
function judgeRecipes(
  { metric = 'logLoss' }: TuneOptions,
  data: Dataset,
  folds: readonly Fold[],
  results: readonly TaskResult[][],
): Omit<TuneState, 'model'> {
  const scores = Float64Array.from(results, (ofRecipe) => scoreFolds(METRICS[metric], data, folds, ofRecipe));
  const chosen = indexOfMax(scores.map((score) => METRICS[metric].direction * score));
  return { chosen, scores, searchScore: scores[chosen] };
}

function choiceOf(settings: TuneSettings): Choice<TuneState> {
  return {
    recipes: settings.recipes,
    choose(data, folds, results) {
      const verdict = judgeRecipes(settings, data, folds, results);
      return { chosen: verdict.chosen, stateWith: (model) => ({ ...verdict, model }) };
    },
  };
}

function plannedTuneFits({ recipes, folds = DEFAULT_FOLDS }: TuneSettings, shape: Shape, winner?: number): number {
  const each = recipes.map((recipe) => plannedFits(recipe, shape));
  return folds * sum(each) + (winner === undefined ? Math.max(...each) : each[winner]);
}

/** Scores each recipe on inner folds, then fits the best. */
export const tuneStep: ModelFactory<'tune', TuneSettings, TuneState> = /* @__PURE__ */ defineStep<
  'tune',
  TuneState,
  TuneSettings
>({
  applier: tuneApplier,
  description: 'the best on inner folds of',
  wraps: 'recipes',
  targets: ALL_TARGETS,
  usesOutcome: true,
  plan: plannedTuneFits,
  choice: (settings) => (settings.folds === undefined ? choiceOf(settings) : undefined),
  async fit(data, settings, context) {
    const folds = splitIntoFolds(data, foldCount('tune', data, settings.folds), context.random);
    const results = await runFolds(
      settings.recipes.map((recipe) => ({ recipe })),
      data,
      folds,
      context,
    );
    const { chosen, stateWith } = choiceOf(settings).choose(data, folds, results);
    const shape = shapeOf(data);
    const made = plannedTuneFits({ ...settings, folds: folds.length }, shape, chosen);
    context.progress(plannedTuneFits(settings, shape) - made);
    return stateWith(await context.fit(settings.recipes[chosen], data));
  },
});

/** Picks one of several recipes by cross-validation inside the training rows. The first wins a tie. */
export function tune<Recipe extends Step>(
  recipes: readonly Predicting<Recipe>[],
  options: TuneOptions = {},
): Step<'model', StepState<'tune', TuneState> | StatesOf<Recipe>> {
  checkOption('tune', 'recipes', recipes, listOf(aModel(), 1));
  const checked = checkOptions('tune', options, { folds: wholeNumber(2), metric: aSearchMetric() });
  return tuneStep({ recipes: Object.freeze([...recipes]), ...checked }) as never;
}
