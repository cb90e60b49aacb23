import { sum } from '../../core/arrays.js';
import { checkOption, checkOptions, listOf, wholeNumber } from '../../core/options.js';
import type { Scores } from '../../core/scores.js';
import { ALL_TARGETS } from '../../core/target.js';
import type { Dataset } from '../../data/dataset.js';
import { METRICS } from '../../metrics/metric.js';
import type { FittedStep, StepState } from '../../recipe/applier.js';
import { defineStep, type ModelFactory } from '../../recipe/define-step.js';
import { commonThreshold, makeFitted } from '../../recipe/fitted.js';
import { type Fold, foldCount, splitIntoFolds } from '../../recipe/folds.js';
import { outOfFold, runFolds } from '../../recipe/score-folds.js';
import {
  aModel,
  type Choice,
  type FitContext,
  type Predicting,
  plannedFits,
  type StatesOf,
  type Step,
} from '../../recipe/step.js';
import { mixtureWeights } from './mixture-weights.js';
import { type StackState, stackApplier, weightedAverage } from './stack-apply.js';

/** Options of `stack`. */
export interface StackOptions {
  /** The count of inner folds. Default 3, or 2 if a class is too rare. */
  folds?: number;
}

interface BaseModel {
  readonly heldOut: Scores;
  fit(): Promise<FittedStep>;
}

const INNER_FOLDS = 3;

// A recipe that only chooses among others does so on the stack's folds, which spares a loop inside the loop.
const choiceOf = ({ definition, options }: Step): Choice<unknown> | undefined => definition.choice?.(options);
const candidatesOf = (recipe: Step): readonly Step[] => choiceOf(recipe)?.recipes ?? [recipe];

async function tryBaseModels(
  recipes: readonly Step[],
  data: Dataset,
  folds: readonly Fold[],
  context: FitContext,
): Promise<BaseModel[]> {
  const candidates = recipes.flatMap(candidatesOf).map((recipe) => ({ recipe }));
  const remaining = await runFolds(candidates, data, folds, context);
  // Refused here, as the weights would otherwise decide whose threshold serves.
  if (recipes.length > 1)
    commonThreshold(
      'stack',
      remaining.flat().map(({ threshold }) => threshold),
    );
  return recipes.map((recipe) => {
    const results = remaining.splice(0, candidatesOf(recipe).length);
    const choice = choiceOf(recipe);
    if (!choice) return { heldOut: outOfFold(folds, results[0]), fit: () => context.fit(recipe, data) };
    const { chosen, stateWith } = choice.choose(data, folds, results);
    return {
      heldOut: outOfFold(folds, results[chosen]),
      fit: async () =>
        makeFitted(
          recipe.definition.applier,
          recipe.options,
          stateWith(await context.fit(choice.recipes[chosen], data)),
          data.table.names,
        ),
    };
  });
}

/** Weights the recipes by their predictions on inner folds, then fits those that count. */
export const stackStep: ModelFactory<'stack', StackOptions & { recipes: readonly Step[] }, StackState> =
  /* @__PURE__ */ defineStep<'stack', StackState, StackOptions & { recipes: readonly Step[] }>({
    applier: stackApplier,
    description: 'a stack (an average with weights learnt on inner folds) of these models:',
    wraps: 'recipes',
    targets: ALL_TARGETS,
    usesOutcome: true,
    plan({ recipes, folds = INNER_FOLDS }, shape) {
      const fits = recipes.map((recipe) => candidatesOf(recipe).map((candidate) => plannedFits(candidate, shape)));
      return sum(fits.map((each) => folds * sum(each) + Math.max(...each)));
    },
    async fit(data, options, context) {
      const folds = splitIntoFolds(data, foldCount('stack', data, options.folds, INNER_FOLDS), context.random);
      const bases = await tryBaseModels(options.recipes, data, folds, context);
      const heldOut = bases.map((base) => base.heldOut);
      const weights = mixtureWeights(data, heldOut);
      const models: FittedStep[] = [];
      for (const [i, base] of bases.entries()) if (weights[i] > 0) models.push(await base.fit());
      const logLoss = (scores: Scores): number => METRICS.logLoss.score(data, scores);
      return {
        weights,
        scores: Float64Array.from(heldOut, logLoss),
        searchScore: logLoss(weightedAverage(weights, heldOut)),
        models,
      };
    },
  });

/** Averages several recipes, with weights learnt by cross-validation inside the training rows. */
export function stack<Recipe extends Step>(
  recipes: readonly Predicting<Recipe>[],
  options: StackOptions = {},
): Step<'model', StepState<'stack', StackState> | StatesOf<Recipe>> {
  checkOption('stack', 'recipes', recipes, listOf(aModel(), 1));
  const checked = checkOptions('stack', options, { folds: wholeNumber(2) });
  return stackStep({ recipes: Object.freeze([...recipes]), ...checked }) as never;
}
