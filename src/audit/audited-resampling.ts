// The resampling that users call: the methods of validate/, on audited folds.

import { checkOption } from '../core/options.js';
import type { Dataset } from '../data/dataset.js';
import { aModel, type Predicting, type Step } from '../recipe/step.js';
import { type Comparison, compareRecipesWith } from '../validate/compare.js';
import { type CrossValidateOptions, validateAll } from '../validate/cross-validate.js';
import {
  type Importance,
  type PermutationImportanceOptions,
  permutationImportanceWith,
} from '../validate/permutation-importance.js';
import {
  type PermutationTest,
  type PermutationTestOptions,
  permutationTestWith,
} from '../validate/permutation-test.js';
import type { Validation } from '../validate/validation.js';
import { auditFolds } from './audit-folds.js';

/** Estimates how a recipe will do on new patients, by fitting all of it afresh inside each fold. */
export async function crossValidate<Recipe extends Step>(
  recipe: Predicting<Recipe>,
  data: Dataset,
  options: CrossValidateOptions = {},
): Promise<Validation> {
  checkOption('crossValidate', 'recipe', recipe, aModel());
  const [validation] = await validateAll('crossValidate', [recipe], data, options, auditFolds);
  return validation;
}

/** Cross-validates two recipes on the same folds, and says how far they differ. */
export function compareRecipes<First extends Step, Second extends Step>(
  first: Predicting<First>,
  second: Predicting<Second>,
  data: Dataset,
  options: CrossValidateOptions = {},
): Promise<Comparison> {
  return compareRecipesWith(auditFolds, first, second, data, options);
}

/** Cross-validates the whole recipe again and again on shuffled outcomes, selection and tuning included. */
export function permutationTest<Recipe extends Step>(
  recipe: Predicting<Recipe>,
  data: Dataset,
  options: PermutationTestOptions = {},
): Promise<PermutationTest> {
  return permutationTestWith(auditFolds, recipe, data, options);
}

/** Ranks the columns by what shuffling each costs on held-out rows. Columns that say the same thing hide each other. */
export function permutationImportance<Recipe extends Step>(
  recipe: Predicting<Recipe>,
  data: Dataset,
  options: PermutationImportanceOptions = {},
): Promise<Importance> {
  return permutationImportanceWith(auditFolds, recipe, data, options);
}
