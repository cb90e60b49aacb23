import { range } from '../core/arrays.js';
import type { Warn } from '../core/errors.js';
import { plural } from '../core/text.js';
import { type Dataset, datasetFromParts } from '../data/dataset.js';
import { DEFAULT_FOLDS, mostFolds } from '../recipe/folds.js';
import { findCopies } from './duplicates.js';
import { runPausing } from './in-stages.js';
import { joinGroups, LEAST_BATCH_SIZE } from './join-groups.js';
import { findNearCopies } from './near-copies.js';
import { findRepeatedRows } from './repeated-rows.js';
import { withSimilarityGroups } from './sequence-groups.js';

async function withCopyGroups(data: Dataset, warn: Warn, signal?: AbortSignal): Promise<Dataset> {
  const before = data.group ?? range(data.rowCount);
  // Joining two of the user's sites would change the question that the study asks.
  if (data.group && data.rowCount >= LEAST_BATCH_SIZE * new Set(before).size) return data;
  const copies = [...findCopies(data.table), ...(await runPausing(findRepeatedRows(data.table), signal))];
  const exact = copies.flatMap(([first, ...rest]) => rest.map((row) => [first, row] as const));
  // One row stands for each group, whose own rows are expected to be close.
  const standIns = [...new Map(Array.from(before, (group, row) => [group, row])).values()];
  const table = data.group ? data.table.take(standIns) : data.table;
  const found = await runPausing(
    findNearCopies(
      table,
      Int32Array.from(standIns, (row) => data.outcome[row]),
    ),
    signal,
  );
  const near = found.map(([a, b]) => [standIns[a], standIns[b]] as const);
  const links = [...exact, ...near].filter(([a, b]) => before[a] !== before[b]);
  if (links.length === 0) return data;
  const grouped = datasetFromParts({ ...data, group: joinGroups(before, links) });
  // Classes that each lie in a few tight clusters are what a model should learn.
  if (mostFolds(grouped) < Math.min(DEFAULT_FOLDS, mostFolds(data))) return data;
  const rows = [...new Set(links.flat())].sort((a, b) => a - b);
  warn(
    'NEAR_COPIES',
    `${plural(rows.length, 'row')} are far closer to another row than chance allows, as when a patient is entered ` +
      'twice. Such rows were kept within one fold. If a column names the patients, make it the "group".',
    { rows, option: 'group' },
  );
  return grouped;
}

/**
 * The data with the rows that must share a fold in one group, and warnings that say which: similar sequences, and
 * copies or near copies. `dataset` has already grouped the patients that a column names.
 */
export async function groupRows(data: Dataset, warn: Warn, signal?: AbortSignal): Promise<Dataset> {
  if (data.origin?.().options.group === false) return data;
  return withCopyGroups(await withSimilarityGroups(data, warn, { signal }), warn, signal);
}
