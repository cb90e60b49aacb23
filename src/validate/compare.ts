import { DxError } from '../core/errors.js';
import { checkOption } from '../core/options.js';
import type { Dataset } from '../data/dataset.js';
import { type Difference, normalDifference } from '../metrics/compare-auc.js';
import { countDistinct, sandwichVariance } from '../metrics/dependence.js';
import { undefinedEstimate } from '../metrics/estimate.js';
import type { Figure, TestRows } from '../metrics/held-out.js';
import { mapMetrics, type SearchMetric } from '../metrics/metric.js';
import { aModel, type Step } from '../recipe/step.js';
import { type CrossValidateOptions, type FoldAudit, validateAll } from './cross-validate.js';
import { aValidation, type Performance, readHeldOut } from './performance.js';
import type { Validation } from './validation.js';

/** The first's figures minus the second's. For `brier` and `logLoss`, lower is better. */
export type Differences = Readonly<Record<SearchMetric, Difference>>;

/** Two recipes on the same folds. */
export interface Comparison {
  readonly first: Validation;
  readonly second: Validation;
  readonly difference: Differences;
}

/** What overlapping folds multiply the variance of a difference by. It was found by simulation. */
export const PAIRED_INFLATION = 2;

/** One figure minus another of the same predictions' rows. Pairing takes out what makes a patient hard for both. */
export function pairedDifference(rows: TestRows, first: Figure, second: Figure, inflation: number): Difference {
  const estimate = first.estimate - second.estimate;
  if (Number.isNaN(estimate)) return { ...undefinedEstimate('no test fold holds two classes'), z: NaN, pValue: NaN };
  const influence = first.influence.map((value, i) => value - second.influence[i]);
  // As if half a row more had gone each way (Agresti and Min), so that agreement in a few is not certainty.
  const floor = 1 / countDistinct(rows.row) ** 2;
  const method = inflation > 1 ? `paired, variance x ${inflation}` : 'paired';
  return normalDifference(estimate, inflation * sandwichVariance(rows, influence) + floor, method);
}

/** Compares two validations on the same folds, or two frozen models on the same rows, patient by patient. */
export function compareValidations(first: Performance, second: Performance): Differences {
  const owner = 'compareValidations';
  checkOption(owner, 'first', first, aValidation());
  checkOption(owner, 'second', second, aValidation());
  const [a, b] = [first, second].map(readHeldOut);
  const agree = (name: 'row' | 'fold' | 'outcome' | 'group'): boolean =>
    a[name]?.length === b[name]?.length && (a[name]?.every((value, i) => value === b[name]?.[i]) ?? true);
  if (a.classes.length !== b.classes.length || !(['row', 'fold', 'outcome', 'group'] as const).every(agree)) {
    throw new DxError(
      'DIFFERENT_FOLDS',
      `${owner}: the two did not test the same rows in the same folds. Give both the same data, folds and seed.`,
      { option: 'folds' },
    );
  }
  const inflation = 'folds' in first || 'folds' in second ? PAIRED_INFLATION : 1;
  return mapMetrics(({ figure }) => pairedDifference(a, figure(a), figure(b), inflation));
}

/** `compareRecipes`, with the audit that the folds must pass. */
export async function compareRecipesWith(
  audit: FoldAudit,
  firstRecipe: Step,
  secondRecipe: Step,
  data: Dataset,
  options: CrossValidateOptions,
): Promise<Comparison> {
  const owner = 'compareRecipes';
  checkOption(owner, 'first', firstRecipe, aModel());
  checkOption(owner, 'second', secondRecipe, aModel());
  const [first, second] = await validateAll(owner, [firstRecipe, secondRecipe], data, options, audit);
  return { first, second, difference: compareValidations(first, second) };
}
