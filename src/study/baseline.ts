import type { ErrorCode } from '../core/codes.js';
import { DxError, type Warn } from '../core/errors.js';
import { tableFromColumns } from '../data/build.js';
import { type Dataset, datasetFromParts } from '../data/dataset.js';
import type { Step } from '../recipe/step.js';
import { logisticRegression } from '../steps/models/linear/logistic-regression.js';
import type { Validation } from '../validate/validation.js';
import type { Reference } from './added-value.js';
import { candidatesFor } from './candidates.js';

// Refusals that fewer columns may avoid. Any other, such as a dead worker, ends the study.
const OF_COLUMNS: readonly ErrorCode[] = [
  'BAD_DATA',
  'BAD_SEQUENCE',
  'DIVERGED',
  'MISSING_VALUE',
  'NO_SPREAD',
  'NOT_NUMERIC',
  'TOO_LARGE',
];

// The next simpler baseline: one on the numeric columns, and then one on a constant, which learns the classes' shares.
function simpler(data: Dataset): Reference & { readonly does: string } {
  const numeric = data.table.names.filter((name) => data.table.kind(name) === 'numeric');
  if (numeric.length > 0 && numeric.length < data.table.names.length) {
    const table = data.table.select(numeric);
    const recipe = candidatesFor(table, false).baseline;
    return { recipe, data: datasetFromParts({ ...data, table }), does: 'uses the numeric ones alone' };
  }
  const table = tableFromColumns({ constant: new Float64Array(data.rowCount) }).with({
    lineage: data.table.parts.lineage,
  });
  const recipe = logisticRegression({ decay: 1 });
  return { recipe, data: datasetFromParts({ ...data, table }), does: 'gives every patient the same probability' };
}

/**
 * Validates a study's baseline. A user's recipe may handle columns that the baseline cannot, and the study must not
 * fail for that: the baseline then takes fewer. `alike` gives it its threshold.
 */
export async function validateBaseline(
  first: Reference,
  validate: (reference: Reference) => Promise<Validation>,
  alike: (recipe: Step) => Step,
  warn: Warn,
): Promise<{ recipe: Step; validation: Validation }> {
  let reference: Reference & { readonly does?: string } = first;
  for (let triesLeft = 2; ; triesLeft--) {
    try {
      const validation = await validate(reference);
      if (reference.does)
        warn(
          'PARTIAL_BASELINE',
          `The baseline cannot read all the columns, so it ${reference.does}. A gain over it says less.`,
        );
      return { recipe: reference.recipe, validation };
    } catch (error) {
      if (triesLeft === 0 || !(error instanceof DxError && OF_COLUMNS.includes(error.code))) throw error;
      const next = simpler(reference.data);
      reference = { ...next, recipe: alike(next.recipe) };
    }
  }
}
