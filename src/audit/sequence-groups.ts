import { extent } from '../core/arrays.js';
import { DxError, type Warn } from '../core/errors.js';
import { plural, showList } from '../core/text.js';
import { type Dataset, datasetFromParts } from '../data/dataset.js';
import { chainsOf, sequenceColumns } from '../data/residues.js';
import { mostFolds } from '../recipe/folds.js';
import { runPausing } from './in-stages.js';
import { joinGroups } from './join-groups.js';
import { DEFAULT_IDENTITY } from './relatives.js';
import { linkRelatives } from './similarity-groups.js';

/** Whether the user gave the groups. Those that `dataset` finds for repeated patients say nothing of sequences. */
export function hasOwnGroups({ group, origin }: Dataset): boolean {
  return group !== undefined && (!origin || origin().options.group !== undefined);
}

/** The data with similar sequences grouped, and a warning that says so. Data with the user's own groups or no sequences is unchanged. */
export async function withSimilarityGroups(
  data: Dataset,
  warn: Warn,
  { chains, signal }: { chains?: readonly string[]; signal?: AbortSignal } = {},
): Promise<Dataset> {
  const columns = hasOwnGroups(data) ? [] : (chains ?? sequenceColumns(data.table));
  if (columns.length === 0) return data;
  const group = await runPausing(linkRelatives(...chainsOf(data.table, columns)), signal);
  const patients = [...Map.groupBy(group.keys(), (row) => data.group?.[row] ?? row).values()];
  const links = patients.flatMap((rows) => rows.map((row) => [rows[0], row] as const));
  const grouped = datasetFromParts({ ...data, group: joinGroups(group, links) });
  const found = `Rows whose sequences in ${showList(columns)} are at least ${100 * DEFAULT_IDENTITY}% identical form ${plural(extent(group)[1] + 1, 'group')}`;
  if (mostFolds(grouped) < 2 && mostFolds(data) >= 2) {
    const remedy =
      'Give dataset a "group" of your own, such as the donor, or similarityGroups with a higher "identity".';
    throw new DxError(
      'TOO_FEW_ROWS',
      `${found}, and one holds a whole class, so no unrelated row is left to test on. ${remedy}`,
      { column: columns[0], option: 'group' },
    );
  }
  const limit = 'This does not replace grouping by donor or study: if you know those, give them as "group".';
  warn('SIMILARITY_GROUPS', `${found}, and each was kept within one fold. ${limit}`, {
    column: columns[0],
    option: 'group',
  });
  for (const { code, message, ...place } of group.warnings) warn(code, message, place);
  return grouped;
}
