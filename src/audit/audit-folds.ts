import type { Warn } from '../core/errors.js';
import type { Dataset } from '../data/dataset.js';
import type { Fold } from '../recipe/folds.js';
import { auditDuplicates } from './duplicates.js';
import { warnOfSplitRelatives } from './split-relatives.js';
/** Warns of copies and of related sequences that some folds part. */
export function auditFolds(data: Dataset, plan: readonly Fold[], warn: Warn): void {
  warnOfSplitRelatives(data, plan, warn);
  auditDuplicates(data.table, data, warn);
}
