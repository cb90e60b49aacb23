import { sum } from '../core/arrays.js';
import type { Warn } from '../core/errors.js';
import { showList } from '../core/text.js';
import type { Dataset } from '../data/dataset.js';
import { chainsOf, sequenceColumns } from '../data/residues.js';
import type { Fold } from '../recipe/folds.js';
import { DEFAULT_IDENTITY, relativesAmong } from './relatives.js';
import { hasOwnGroups } from './sequence-groups.js';

// Enough test rows to notice relatives that could move a figure, and few enough that the check costs little.
const MOST_CHECKED = 500;

/** Warns if data that the user did not group has test rows whose sequences have a close relative among the training rows. */
export function warnOfSplitRelatives(data: Dataset, folds: readonly Fold[], warn: Warn): void {
  const columns = hasOwnGroups(data) ? [] : sequenceColumns(data.table);
  if (columns.length === 0) return;
  const relativesOf = relativesAmong(...chainsOf(data.table, columns), DEFAULT_IDENTITY);
  const stride = Math.ceil(sum(folds.map(({ test }) => test.length)) / MOST_CHECKED);
  let seen = 0;
  let checked = 0;
  let related = 0;
  for (const { train, test } of folds) {
    for (const row of test) {
      if (seen++ % stride > 0) continue;
      checked++;
      if (train.some(relativesOf(row))) related++;
    }
  }
  if (related === 0) return;
  const found = `${related} of ${checked} test rows checked have a training row at least ${100 * DEFAULT_IDENTITY}% identical in ${showList(columns)}`;
  const remedy = 'Give dataset a "group": the donor or study, or similarityGroups of the sequences.';
  warn('RELATIVES_ACROSS_FOLDS', `${found}, so these figures are optimistic for new families. ${remedy}`, {
    column: columns[0],
    option: 'group',
  });
}
