import { sum } from '../../core/arrays.js';
import { checkOption, checkOptions, listOf, oneOf, wholeNumber } from '../../core/options.js';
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
  type Shape,
  type StatesOf,
  type Step,
  shapeOf,
} from '../../recipe/step.js';
import { mixtureWeights } from './mixture-weights.js';
import { poolWeights } from './pool-weights.js';
import { type StackState, stackApplier, weightedAverage } from './stack-apply.js';

/** Options of `stack`. */
export interface StackOptions {
  /** The count of inner folds. Default 3, or 2 if a class is too rare. */
  folds?: number;
  /**
   * What is averaged. Default `probabilities`. With `logOdds`, the weights are shrunk towards equal, and the inner
   * folds also correct how sure the average is.
   */
  pool?: 'probabilities' | 'logOdds';
}

interface BaseModel {
  readonly heldOut: Scores;
  /** The recipe that is fitted if the model gets a weight. */
  readonly finalist: Step;
  fit(): Promise<FittedStep>;
}

const INNER_FOLDS = 3;

// A recipe that only chooses among others does so on the stack's folds, which spares a loop inside the loop.
const choiceOf = ({ definition, options }: Step): Choice<unknown> | undefined => definition.choice?.(options);
const candidatesOf = (recipe: Step): readonly Step[] => choiceOf(recipe)?.recipes ?? [recipe];

function fitsOf(recipes: readonly Step[], shape: Shape): number[] {
  return recipes.map((recipe) => plannedFits(recipe, shape));
}

function trialFits(recipes: readonly Step[], shape: Shape): number {
  return sum(fitsOf(recipes.flatMap(candidatesOf), shape));
}

function plannedStackFits(recipes: readonly Step[], folds: number, shape: Shape): number {
  const dearest = recipes.map((recipe) => Math.max(...fitsOf(candidatesOf(recipe), shape)));
  return folds * trialFits(recipes, shape) + sum(dearest);
}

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
    if (!choice)
      return { heldOut: outOfFold(folds, results[0]), finalist: recipe, fit: () => context.fit(recipe, data) };
    const { chosen, stateWith } = choice.choose(data, folds, results);
    return {
      heldOut: outOfFold(folds, results[chosen]),
      finalist: choice.recipes[chosen],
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
    plan: ({ recipes, folds = INNER_FOLDS }, shape) => plannedStackFits(recipes, folds, shape),
    async fit(data, options, context) {
      const folds = splitIntoFolds(data, foldCount('stack', data, options.folds, INNER_FOLDS), context.random);
      const bases = await tryBaseModels(options.recipes, data, folds, context);
      const heldOut = bases.map((base) => base.heldOut);
      const { weights, pool } =
        options.pool === 'logOdds'
          ? poolWeights(data, heldOut)
          : { weights: mixtureWeights(data, heldOut), pool: undefined };
      const models: FittedStep[] = [];
      for (const [i, base] of bases.entries()) if (weights[i] > 0) models.push(await base.fit());
      const shape = shapeOf(data);
      const finalists = bases.filter((_, i) => weights[i] > 0).map(({ finalist }) => finalist);
      const made = folds.length * trialFits(options.recipes, shape) + sum(fitsOf(finalists, shape));
      context.progress(plannedStackFits(options.recipes, options.folds ?? INNER_FOLDS, shape) - made);
      const logLoss = (scores: Scores): number => METRICS.logLoss.score(data, scores);
      return {
        weights,
        ...(pool && { pool }),
        scores: Float64Array.from(heldOut, logLoss),
        searchScore: logLoss(weightedAverage(weights, heldOut, pool)),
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
  const checked = checkOptions('stack', options, { folds: wholeNumber(2), pool: oneOf('probabilities', 'logOdds') });
  return stackStep({ recipes: Object.freeze([...recipes]), ...checked }) as never;
}
