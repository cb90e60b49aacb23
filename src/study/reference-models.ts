// The plain regressions that a study's model is measured against: the baseline, and the comparator.
import { DxError, type Warn } from '../core/errors.js';
import { showList } from '../core/text.js';
import { tableFromColumns } from '../data/build.js';
import { type Dataset, datasetFromParts } from '../data/dataset.js';
import { columnsOf } from '../data/describe-dataset.js';
import type { Step } from '../recipe/step.js';
import { logisticRegression } from '../steps/models/linear/logistic-regression.js';
import type { Validation } from '../validate/validation.js';
import { candidatesFor } from './candidates.js';

/** A recipe, and the data that it is fitted to. */
export interface Reference {
  readonly recipe: Step;
  readonly data: Dataset;
}

/** A regression on the columns that are in use today. They need not be features. */
export function comparatorFor(owner: string, data: Dataset, columns: readonly string[]): Reference {
  const table = columnsOf(data, columns);
  const refuse = (code: 'LEAKAGE' | 'BAD_DATA', column: string, fault: string): never => {
    const message = `${owner}: column ${showList([column])} ${fault}, so take it out of "comparator".`;
    throw new DxError(code, message, { column, option: 'comparator' });
  };
  for (const name of columns) {
    if (name === data.outcomeName) refuse('LEAKAGE', name, 'is the outcome');
    if (['text', 'mixed'].includes(table.kind(name))) refuse('BAD_DATA', name, 'holds neither numbers nor categories');
  }
  return { recipe: candidatesFor(table, false).baseline, data: datasetFromParts({ ...data, table }) };
}

/** The data's features without any text, or else one constant, on which a regression gives the class shares. */
function withoutText(data: Dataset): Dataset {
  const kept = data.table.names.filter((name) => data.table.kind(name) === 'numeric');
  const constant = tableFromColumns({ constant: new Float64Array(data.rowCount) });
  const table = kept.length > 0 ? data.table.select(kept) : constant.with({ lineage: data.table.parts.lineage });
  return datasetFromParts({ ...data, table });
}

/**
 * Validates the baseline. A user's recipe may handle columns that the baseline cannot, and the study must not fail for
 * that: the baseline then takes the numeric columns alone.
 */
export async function validateBaseline(
  first: Reference,
  validate: (reference: Reference) => Promise<Validation>,
  alike: (recipe: Step) => Step,
  warn: Warn,
): Promise<{ recipe: Step; validation: Validation }> {
  try {
    return { recipe: first.recipe, validation: await validate(first) };
  } catch (error) {
    if (
      !(error instanceof DxError) ||
      first.data.table.names.every((name) => first.data.table.kind(name) === 'numeric')
    )
      throw error;
    const data = withoutText(first.data);
    const hasColumns = first.data.table.has(data.table.names[0]);
    const recipe = alike(hasColumns ? candidatesFor(data.table, false).baseline : logisticRegression({ decay: 1 }));
    const validation = await validate({ recipe, data });
    const instead = hasColumns ? 'uses the numeric ones alone' : 'gives every patient the same probability';
    warn('PARTIAL_BASELINE', `The baseline cannot read all the columns, so it ${instead}. A gain over it says less.`, {
      ...(error.column !== undefined && { column: error.column }),
    });
    return { recipe, validation };
  }
}
