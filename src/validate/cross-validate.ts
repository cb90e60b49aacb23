import { collectWarnings, type Warning } from '../core/errors.js';
import { aBoolean, checkOption, checkOptions, type Rules, wholeNumber } from '../core/options.js';
import { DEFAULT_SEED } from '../core/random.js';
import { aDataset, type Dataset } from '../data/dataset.js';
import { runTasks } from '../recipe/engine.js';
import { guardLeakage } from '../recipe/leakage.js';
import { type Run, type RunOptions, runRules, startRun } from '../recipe/run.js';
import { runFolds } from '../recipe/score-folds.js';
import { aModel, plannedFits, type Step, shapeOf } from '../recipe/step.js';
import { aFoldScheme, type Folds, type PlannedFold, planFolds } from './resampling.js';
import { summariseFolds, type Validation } from './validation.js';

/** Options of `crossValidate`. */
export interface CrossValidateOptions extends RunOptions {
  /** Default 5 stratified folds, or fewer if a class is too rare. Groups always stay whole. */
  folds?: Folds;
  /** How many times to draw the folds afresh. Default 1. */
  repeats?: number;
  /** Validate data that has already seen its own outcomes, as some papers do. It always adds a warning. */
  allowLeakage?: boolean;
}

/** The rules of those options. */
export function crossValidateRules(): Rules<CrossValidateOptions> {
  return { folds: aFoldScheme(), repeats: wholeNumber(1), allowLeakage: aBoolean(), ...runRules() };
}

/** Validates several recipes on the same folds, as one part of a larger run. Each result starts with `warnings`. */
export async function validateInRun(
  recipes: readonly Step[],
  data: Dataset,
  plan: readonly PlannedFold[],
  run: Omit<Run, 'warn'>,
  warnings: readonly Warning[] = [],
): Promise<Validation[]> {
  const candidates = recipes.map((recipe) => ({ recipe, predictTraining: true }));
  const results = await runFolds(candidates, data, plan, {
    seed: run.seed,
    run: (rows, tasks) => runTasks(rows, tasks, run),
  });
  return results.map((ofRecipe) => summariseFolds(data, plan, ofRecipe, [...warnings, ...data.warnings]));
}

/** Estimates how a recipe will do on new patients, by fitting all of it afresh inside each fold. */
export async function crossValidate(
  recipe: Step,
  data: Dataset,
  options: CrossValidateOptions = {},
): Promise<Validation> {
  const owner = 'crossValidate';
  checkOption(owner, 'recipe', recipe, aModel());
  checkOption(owner, 'data', data, aDataset());
  const {
    folds,
    repeats = 1,
    allowLeakage = false,
    seed = DEFAULT_SEED,
  } = checkOptions(owner, options, crossValidateRules());
  const { warnings, warn } = collectWarnings();
  guardLeakage(owner, data, allowLeakage, warn);
  const plan = planFolds(owner, data, folds, repeats, seed);
  const run = startRun(options, plan.length * plannedFits(recipe, shapeOf(data)), warn);
  const [validation] = await validateInRun([recipe], data, plan, run, warnings);
  return validation;
}
