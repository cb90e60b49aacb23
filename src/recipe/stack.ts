import { addScaled, sum } from '../core/arrays.js';
import { checkOption, checkOptions, listOf, wholeNumber } from '../core/options.js';
import type { Dataset } from '../data/dataset.js';
import { type FittedStep, type Learnt, makeFitted } from './fitted.js';
import { type Fold, foldCount, splitIntoFolds } from './folds.js';
import { mixtureWeights } from './mixture-weights.js';
import { outOfFold, runFolds, scorePredictions } from './score-folds.js';
import { type StackState, stackApplier } from './stack-apply.js';
import {
  aModel,
  type FitContext,
  makeStep,
  plannedFits,
  type Step,
  type StepDefinition,
  type SummaryOf,
} from './step.js';
import { judgeRecipes, type TuneSettings } from './tune.js';
import { tuneApplier } from './tune-apply.js';

/** Options of `stack`. */
export interface StackOptions {
  /** The count of inner folds. Default 3, or 2 if a class is too rare. */
  folds?: number;
}

interface Member {
  readonly heldOut: Float64Array;
  fit(): Promise<FittedStep>;
}

const INNER_FOLDS = 3;

// A tuner with no folds of its own chooses on the stack's, which spares a loop inside the loop.
function sharedTuner({ kind, options }: Step): TuneSettings | undefined {
  return kind === 'tune' && !('folds' in options) ? (options as TuneSettings) : undefined;
}

const candidatesOf = (recipe: Step): readonly Step[] => sharedTuner(recipe)?.recipes ?? [recipe];

async function tryMembers(
  recipes: readonly Step[],
  data: Dataset,
  folds: readonly Fold[],
  context: FitContext,
): Promise<Member[]> {
  const candidates = recipes.flatMap(candidatesOf).map((recipe) => ({ recipe }));
  const remaining = await runFolds(candidates, data, folds, context);
  return recipes.map((recipe) => {
    const results = remaining.splice(0, candidatesOf(recipe).length);
    const tuner = sharedTuner(recipe);
    if (!tuner) return { heldOut: outOfFold(folds, results[0]), fit: () => context.fit(recipe, data) };
    const verdict = judgeRecipes(tuner, data, folds, results);
    return {
      heldOut: outOfFold(folds, results[verdict.chosen]),
      fit: async () =>
        makeFitted(tuneApplier, tuner, { ...verdict, model: await context.fit(tuner.recipes[verdict.chosen], data) }),
    };
  });
}

/** Weights the recipes by their predictions on inner folds, then fits those that count. */
export const stackDefinition: StepDefinition<StackOptions & { recipes: readonly Step[] }, StackState> = {
  applier: stackApplier,
  usesOutcome: true,
  plan({ recipes, folds = INNER_FOLDS }, shape) {
    const fits = recipes.map((recipe) => candidatesOf(recipe).map((candidate) => plannedFits(candidate, shape)));
    return sum(fits.map((each) => folds * sum(each) + Math.max(...each)));
  },
  async fit(data, options, context) {
    const folds = splitIntoFolds(data, foldCount('stack', data, options.folds, INNER_FOLDS), context.random);
    const members = await tryMembers(options.recipes, data, folds, context);
    const weights = mixtureWeights(
      data,
      members.map(({ heldOut }) => heldOut),
    );
    const mixed = new Float64Array(data.rowCount);
    const models: FittedStep[] = [];
    for (const [i, member] of members.entries()) {
      addScaled(mixed, mixed, weights[i], member.heldOut);
      if (weights[i] > 0) models.push(await member.fit());
    }
    const logLoss = (probability: Float64Array): number => scorePredictions('logLoss', data, probability);
    return {
      weights,
      scores: Float64Array.from(members, ({ heldOut }) => logLoss(heldOut)),
      searchScore: logLoss(mixed),
      models,
    };
  },
};

/** Averages several recipes, with weights learnt by cross-validation inside the training rows. */
export function stack<Recipe extends Step>(
  recipes: readonly Recipe[],
  options: StackOptions = {},
): Step<'model', Learnt<'stack', StackState> | SummaryOf<Recipe>> {
  checkOption('stack', 'recipes', recipes, listOf(aModel(), 1));
  const checked = checkOptions('stack', options, { folds: wholeNumber(2) });
  return makeStep('model', stackDefinition, { recipes: Object.freeze([...recipes]), ...checked });
}
