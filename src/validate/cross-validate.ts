import { sum } from '../core/arrays.js';
import { collectWarnings, type Warn, type Warning } from '../core/errors.js';
import { aBoolean, aShare, checkOption, checkOptions, type Rules, wholeNumber } from '../core/options.js';
import { DEFAULT_SEED } from '../core/random.js';
import { aDataset, type Dataset } from '../data/dataset.js';
import { runTasks } from '../recipe/engine.js';
import { guardLeakage } from '../recipe/leakage.js';
import { type Run, type RunOptions, runRules, startRun } from '../recipe/run.js';
import { runFolds } from '../recipe/score-folds.js';
import { checkRecipeTarget, plannedFits, type Step, shapeOf, type TaskResult } from '../recipe/step.js';
import { checkPrevalence } from './performance.js';
import { aFoldScheme, type Folds, type PlannedFold, planFolds } from './resampling.js';
import { summariseFolds, type Validation } from './validation.js';

/** Options of everything that fits a recipe on folds. */
export interface ResamplingOptions extends RunOptions {
  /** Default 5 stratified folds, or fewer if a class is too rare. Groups always stay whole. */
  folds?: Folds;
  /** How many times to draw the folds afresh. Default 1. */
  repeats?: number;
  /** Validate data that has already seen its own outcomes, as some papers do. It always adds a warning. */
  allowLeakage?: boolean;
}

/** Options of `crossValidate`. */
export interface CrossValidateOptions extends ResamplingOptions {
  /** The share of positives where the model will be used. `ppv` and `npv` are then for it, and not for the sample. */
  prevalence?: number;
}

/** The rules of the resampling options. */
export function resamplingRules(): Rules<ResamplingOptions> {
  return { folds: aFoldScheme(), repeats: wholeNumber(1), allowLeakage: aBoolean(), ...runRules() };
}

/** The rules of the options of `crossValidate`. */
export function crossValidateRules(): Rules<CrossValidateOptions> {
  return { prevalence: aShare(), ...resamplingRules() };
}

/** Looks over planned folds, and warns of rows that they should not part. */
export type FoldAudit = (data: Dataset, plan: readonly PlannedFold[], warn: Warn) => void;

/** Checks the data, refuses leakage, then plans the folds and has them audited. The options must have been checked. */
export function prepareFolds(
  owner: string,
  data: Dataset,
  { folds, repeats = 1, allowLeakage = false, seed = DEFAULT_SEED, prevalence }: CrossValidateOptions,
  audit: FoldAudit,
): { plan: PlannedFold[]; warnings: Warning[]; warn: Warn } {
  checkOption(owner, 'data', data, aDataset());
  checkPrevalence(owner, data, prevalence);
  const { warnings, warn } = collectWarnings();
  guardLeakage(owner, data, allowLeakage, warn);
  const plan = planFolds(owner, data, folds, repeats, seed);
  audit(data, plan, warn);
  return { plan, warnings, warn };
}

/** Fits several recipes on the same folds, as one part of a larger run. The first keeps its fitted models, unless told not to. */
export function fitFolds(
  recipes: readonly Step[],
  data: Dataset,
  plan: readonly PlannedFold[],
  run: Omit<Run, 'warn'>,
  keepFitted = true,
): Promise<TaskResult[][]> {
  for (const recipe of recipes) checkRecipeTarget(recipe, data);
  const candidates = recipes.map((recipe, index) => ({
    recipe,
    predictTraining: true,
    keepFitted: keepFitted && index === 0,
  }));
  return runFolds(candidates, data, plan, { seed: run.seed, run: (rows, tasks) => runTasks(rows, tasks, run) });
}

/** Validates several recipes on the same folds, as one part of a larger run. Each result starts with `warnings`. */
export async function validateInRun(
  recipes: readonly Step[],
  data: Dataset,
  plan: readonly PlannedFold[],
  run: Omit<Run, 'warn'>,
  warnings: readonly Warning[] = [],
  prevalence?: number,
): Promise<Validation[]> {
  const results = await fitFolds(recipes, data, plan, run, false);
  return results.map((ofRecipe) => summariseFolds(data, plan, ofRecipe, [...warnings, ...data.warnings], prevalence));
}

/** Validates checked recipes on the same folds, as a run of its own. */
export async function validateAll(
  owner: string,
  recipes: readonly Step[],
  data: Dataset,
  options: CrossValidateOptions,
  audit: FoldAudit,
): Promise<Validation[]> {
  const { prevalence } = checkOptions(owner, options, crossValidateRules());
  const { plan, warnings, warn } = prepareFolds(owner, data, options, audit);
  const run = startRun(options, plan.length * sum(recipes.map((recipe) => plannedFits(recipe, shapeOf(data)))), warn);
  return validateInRun(recipes, data, plan, run, warnings, prevalence);
}
