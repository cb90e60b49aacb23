import { extent } from '../core/arrays.js';
import { DxError, type Warn } from '../core/errors.js';
import { plural, showList } from '../core/text.js';
import { type Dataset, datasetFromParts } from '../data/dataset.js';
import { chainsOf, sequenceColumns } from '../data/residues.js';
import { mostFolds } from '../recipe/folds.js';
import { DEFAULT_IDENTITY } from './relatives.js';
import { linkRelatives } from './similarity-groups.js';

/** The data with similar sequences grouped, and a warning that says so. Data with groups or no sequences is unchanged. */
export function withSimilarityGroups(data: Dataset, warn: Warn, chains?: readonly string[]): Dataset {
  const columns = data.group ? [] : (chains ?? sequenceColumns(data.table));
  if (columns.length === 0) return data;
  const group = linkRelatives(...chainsOf(data.table, columns));
  const grouped = datasetFromParts({ ...data, group });
  const found = `Rows whose sequences in ${showList(columns)} are at least ${100 * DEFAULT_IDENTITY}% identical form ${plural(extent(group)[1] + 1, 'group')}`;
  if (mostFolds(grouped) < 2 && mostFolds(data) >= 2) {
    const remedy =
      'Give dataset a "group" of your own, such as the donor, or similarityGroups with a higher "identity".';
    throw new DxError(
      'TOO_FEW_ROWS',
      `${found}, and one holds a whole class, so no unrelated row is left to test on. ${remedy}`,
    );
  }
  const limit = 'This does not replace grouping by donor or study: if you know those, give them as "group".';
  warn('SIMILARITY_GROUPS', `${found}, and each was kept within one fold. ${limit}`);
  for (const { code, message } of group.warnings) warn(code, message);
  return grouped;
}
