// What a model adds to the columns that are in use today.
import { DxError } from '../core/errors.js';
import { aString, checkOption, checkOptions, listOf } from '../core/options.js';
import { show } from '../core/text.js';
import { aDataset, type Dataset, datasetFromParts } from '../data/dataset.js';
import { columnsOf } from '../data/describe-dataset.js';
import { QUIETLY } from '../recipe/fitted.js';
import { type Run, type RunOptions, runRules, startRun } from '../recipe/run.js';
import { plannedFits, type Step, shapeOf } from '../recipe/step.js';
import { compareValidations, type Differences } from '../validate/compare.js';
import { validateInRun } from '../validate/cross-validate.js';
import { aValidation, readHeldOut } from '../validate/performance.js';
import type { Validation } from '../validate/validation.js';
import { candidatesFor } from './candidates.js';
import { aThresholdRule, type ThresholdRule, withThreshold } from './threshold.js';

/** A regression on the columns that are in use today, on the folds of another validation. */
export interface Comparator {
  readonly columns: readonly string[];
  readonly validation: Validation;
}

/** Options of `addedValue`. */
export interface AddedValueOptions extends RunOptions {
  /** The columns that are in use today. They need not be features. */
  comparator: readonly string[];
  /** The regression's threshold, as in `runStudy`. Default: the share of positives in the training rows. */
  threshold?: ThresholdRule;
}

/** A recipe, and the data that it is fitted to. */
export interface Reference {
  readonly recipe: Step;
  readonly data: Dataset;
}

/** The baseline's regression on some columns. `alike` gives it its threshold. */
export function comparatorFor(
  owner: string,
  data: Dataset,
  columns: readonly string[],
  alike: (recipe: Step) => Step,
): Reference {
  const table = columnsOf(data, columns);
  for (const column of columns) {
    const isOutcome = column === data.outcomeName;
    if (!isOutcome && ['numeric', 'categorical'].includes(table.kind(column))) continue;
    const fault = isOutcome ? 'is the outcome' : 'holds neither numbers nor categories';
    throw new DxError(
      isOutcome ? 'LEAKAGE' : 'BAD_DATA',
      `${owner}: column ${show(column)} ${fault}, so take it out of "comparator".`,
      {
        column,
        option: 'comparator',
      },
    );
  }
  return { recipe: alike(candidatesFor(table, false).baseline), data: datasetFromParts({ ...data, table }) };
}

/** Validates the comparator on another validation's folds, as one part of a larger run. */
export async function validateComparator(
  { recipe, data }: Reference,
  { folds }: Validation,
  run: Run,
  prevalence?: number,
): Promise<Comparator> {
  const plan = folds.map(({ trainRows, testRows, repeat }) => ({ train: trainRows, test: testRows, repeat }));
  const [validation] = await validateInRun([recipe], data, plan, run, [], prevalence);
  return { columns: data.table.names, validation };
}

// The data with the groups that the validation had, which a study may have found for itself.
function asValidated(validation: Validation, data: Dataset): Dataset {
  const { row, outcome, group } = readHeldOut(validation);
  if (row.some((index, i) => data.outcome[index] !== outcome[i]))
    throw new DxError(
      'DIFFERENT_FOLDS',
      'addedValue: the validation was made from other data. Give the same data set.',
    );
  const groups = group && new Int32Array(data.rowCount).map((_, index) => data.rowCount + index);
  if (groups) for (const [i, index] of row.entries()) groups[index] = group[i];
  return datasetFromParts({ ...data, group: groups });
}

/** A validation's figures less those of a regression on the columns that are in use today, on the same folds. */
export async function addedValue(
  validation: Validation,
  data: Dataset,
  options: AddedValueOptions,
): Promise<{ comparator: Comparator; difference: Differences }> {
  const owner = 'addedValue';
  checkOption(owner, 'validation', validation, {
    allowed: "the result of crossValidate, or a study's validation",
    test: (value) => aValidation().test(value) && 'folds' in validation,
  });
  checkOption(owner, 'data', data, aDataset());
  const columns = listOf(aString(), 1);
  const checked = checkOptions(owner, options, { comparator: columns, threshold: aThresholdRule(), ...runRules() });
  checkOption(owner, 'comparator', checked.comparator, columns);
  const alike = (recipe: Step): Step => withThreshold(owner, [recipe], data, checked.threshold).recipe;
  const reference = comparatorFor(owner, asValidated(validation, data), checked.comparator, alike);
  const run = startRun(checked, validation.folds.length * plannedFits(reference.recipe, shapeOf(data)), QUIETLY.warn);
  const comparator = await validateComparator(reference, validation, run);
  return { comparator, difference: compareValidations(validation, comparator.validation) };
}
