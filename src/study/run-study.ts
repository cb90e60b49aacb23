import { sum } from '../core/arrays.js';
import { collectWarnings, distinctWarnings, type Warning } from '../core/errors.js';
import { checkOption, checkOptions, listOf } from '../core/options.js';
import { DEFAULT_SEED, deriveSeed } from '../core/random.js';
import { aDataset, type Dataset } from '../data/dataset.js';
import { logisticRegression } from '../models/logistic-regression.js';
import { mlp } from '../models/mlp.js';
import { impute } from '../preprocess/impute.js';
import { oneHot } from '../preprocess/one-hot.js';
import { fitInRun } from '../recipe/fit.js';
import { guardLeakage } from '../recipe/leakage.js';
import type { Model } from '../recipe/model.js';
import { pipeline } from '../recipe/pipeline.js';
import { startRun } from '../recipe/run.js';
import { aModel, plannedFits, type Step, shapeOf } from '../recipe/step.js';
import { tune } from '../recipe/tune.js';
import { type CrossValidateOptions, crossValidateRules, validateInRun } from '../validate/cross-validate.js';
import { planFolds } from '../validate/resampling.js';
import type { Validation } from '../validate/validation.js';

/** Options of `runStudy`. */
export interface StudyOptions extends CrossValidateOptions {
  /** Your own candidates. Several are chosen among inside the folds. */
  recipes?: readonly Step[];
}

/** A model, and how well it can be expected to do. */
export interface Study {
  /** The recipe, fitted on all the rows. */
  readonly model: Model;
  readonly recipe: Step;
  /** The same recipe, cross-validated. */
  readonly validation: Validation;
  /** Ridge logistic regression on the same folds. */
  readonly baseline: Validation;
  readonly warnings: readonly Warning[];
}

/** Validates a recipe beside a baseline on the same folds, then fits it on all the rows. */
export async function runStudy(data: Dataset, options: StudyOptions = {}): Promise<Study> {
  const owner = 'runStudy';
  checkOption(owner, 'data', data, aDataset());
  const rules = { recipes: listOf(aModel(), 1), ...crossValidateRules() };
  const {
    recipes,
    folds,
    repeats = 1,
    allowLeakage = false,
    seed = DEFAULT_SEED,
  } = checkOptions(owner, options, rules);
  const { warnings, warn } = collectWarnings();
  guardLeakage(owner, data, allowLeakage, warn);

  const candidates: readonly Step[] = recipes ?? [pipeline(impute(), oneHot(), mlp({ starts: 3 }))];
  const recipe: Step = candidates.length > 1 ? tune(candidates) : candidates[0];
  const compared = [recipe, pipeline(impute(), oneHot(), logisticRegression({ decay: 'auto' }))];
  const plan = planFolds(owner, data, folds, repeats, seed);
  const fits = compared.map((each) => plannedFits(each, shapeOf(data)));
  const run = startRun(options, plan.length * sum(fits) + fits[0], warn);
  const [validation, baseline] = await validateInRun(compared, data, plan, run, warnings);
  const model = await fitInRun(recipe, data, { ...run, seed: deriveSeed(seed, 'final') });
  return {
    model,
    recipe,
    validation,
    baseline,
    warnings: distinctWarnings([...validation.warnings, ...model.warnings]),
  };
}
