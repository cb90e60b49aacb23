import { DxError, type Warn } from '../core/errors.js';
import { tableFromColumns } from '../data/build.js';
import { type Dataset, datasetFromParts } from '../data/dataset.js';
import type { Step } from '../recipe/step.js';
import { logisticRegression } from '../steps/models/linear/logistic-regression.js';
import type { Validation } from '../validate/validation.js';
import type { Reference } from './added-value.js';
import { candidatesFor } from './candidates.js';

// A regression on the numeric columns. With none it has one constant, on which it learns the classes' shares.
function onNumbers(data: Dataset, numeric: readonly string[]): Reference {
  if (numeric.length > 0) {
    const table = data.table.select(numeric);
    return { recipe: candidatesFor(table, false).baseline, data: datasetFromParts({ ...data, table }) };
  }
  const table = tableFromColumns({ constant: new Float64Array(data.rowCount) }).with({
    lineage: data.table.parts.lineage,
  });
  return { recipe: logisticRegression({ decay: 1 }), data: datasetFromParts({ ...data, table }) };
}

/**
 * Validates a study's baseline. A user's recipe may handle columns that the baseline cannot, and the study must not
 * fail for that: the baseline then takes the numeric columns alone. `alike` gives it its threshold.
 */
export async function validateBaseline(
  { recipe, data }: Reference,
  validate: (reference: Reference) => Promise<Validation>,
  alike: (recipe: Step) => Step,
  warn: Warn,
): Promise<{ recipe: Step; validation: Validation }> {
  try {
    return { recipe, validation: await validate({ recipe, data }) };
  } catch (error) {
    const numeric = data.table.names.filter((name) => data.table.kind(name) === 'numeric');
    if (!(error instanceof DxError) || numeric.length === data.table.names.length) throw error;
    const lesser = onNumbers(data, numeric);
    const validation = await validate({ ...lesser, recipe: alike(lesser.recipe) });
    const instead = numeric.length > 0 ? 'uses the numeric ones alone' : 'gives every patient the same probability';
    warn('PARTIAL_BASELINE', `The baseline cannot read all the columns, so it ${instead}. A gain over it says less.`, {
      ...(error.column !== undefined && { column: error.column }),
    });
    return { recipe: alike(lesser.recipe), validation };
  }
}
