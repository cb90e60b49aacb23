import { indexOfMax, sum } from '../core/arrays.js';
import { checkOption, checkOptions, listOf, wholeNumber } from '../core/options.js';
import type { Dataset } from '../data/dataset.js';
import type { TaskResult } from './executor.js';
import type { Learnt } from './fitted.js';
import { DEFAULT_FOLDS, type Fold, foldCount, splitIntoFolds } from './folds.js';
import { aSearchMetric, merit, runFolds, type SearchMetric, scoreFolds } from './score-folds.js';
import { aModel, makeStep, plannedFits, type Step, type StepDefinition, type SummaryOf } from './step.js';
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
export function judgeRecipes(
  { metric = 'logLoss' }: TuneOptions,
  data: Dataset,
  folds: readonly Fold[],
  results: readonly TaskResult[][],
): Omit<TuneState, 'model'> {
  const scores = Float64Array.from(results, (ofRecipe) => scoreFolds(metric, data, folds, ofRecipe));
  const chosen = indexOfMax(scores.map((score) => merit(metric, score)));
  return { chosen, scores, searchScore: scores[chosen] };
}

/** Scores each recipe on inner folds, then fits the best. */
export const tuneDefinition: StepDefinition<TuneSettings, TuneState> = {
  applier: tuneApplier,
  usesOutcome: true,
  plan({ recipes, folds = DEFAULT_FOLDS }, shape) {
    const each = recipes.map((recipe) => plannedFits(recipe, shape));
    return folds * sum(each) + Math.max(...each);
  },
  async fit(data, settings, context) {
    const folds = splitIntoFolds(data, foldCount('tune', data, settings.folds), context.random);
    const results = await runFolds(
      settings.recipes.map((recipe) => ({ recipe })),
      data,
      folds,
      context,
    );
    const verdict = judgeRecipes(settings, data, folds, results);
    return { ...verdict, model: await context.fit(settings.recipes[verdict.chosen], data) };
  },
};

/** Picks one of several recipes by cross-validation inside the training rows. The first wins a tie. */
export function tune<Recipe extends Step>(
  recipes: readonly Recipe[],
  options: TuneOptions = {},
): Step<'model', Learnt<'tune', TuneState> | SummaryOf<Recipe>> {
  checkOption('tune', 'recipes', recipes, listOf(aModel(), 1));
  const checked = checkOptions('tune', options, { folds: wholeNumber(2), metric: aSearchMetric() });
  return makeStep('model', tuneDefinition, { recipes: Object.freeze([...recipes]), ...checked });
}
